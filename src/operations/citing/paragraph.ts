import { groupBy, sum } from "../../support/collections.ts";
import { count, intervalText } from "../../support/words.ts";
import type { BoardRecord, ContenderRecord } from "./board-record.ts";
import type { ModelRecord } from "./contender-record.ts";

/** Beyond this many, a paragraph gives the best and leaves the rest to the record. */
const MOST_NAMED = 5;

export const INTERVALS =
  "Intervals are 95% intervals of the Wilson type, clustered by source document, with repeats averaged first.";
export const COMPARISONS =
  "Contenders were compared on shared items by paired sign-flip tests, with Holm's correction at the 5% level.";

const METRICS: Record<BoardRecord["scoring"]["metric"], string> = {
  score:
    "the weighted mean of its fields, each scored from 0 to 1 against the ground truth by the rules of its type, with missed and invented values counting against it",
  accuracy: "the share of its cells that matched the ground truth",
  f1: "the F1 of its cells against the ground truth",
  anls: "its ANLS* against the ground truth",
};

const SOURCES = new Map([
  ["rise", "the RISE Humanities Data Benchmark"],
  ["stanford", "Stanford's evaluation pipeline"],
  ["hssbench", "HSSBench"],
]);

const and = (parts: string[]): string => new Intl.ListFormat("en-GB").format(parts);

function period(models: ModelRecord[]): string {
  const days = models
    .flatMap(({ imported, from, to }) => (imported ? [imported.date] : [from, to]))
    .map((time) => time.slice(0, 10))
    .sort();
  return days[0] === days.at(-1) ? `on ${days[0]}` : `between ${days[0]} and ${days.at(-1)}`;
}

function material({ name, title, data, contenders, credits }: BoardRecord, version: string): string[] {
  const documents = data.documents < data.items ? ` from ${count(data.documents, "document")}` : "";
  const conditions = Object.entries(data.where).map(
    ([kind, value]) => `${kind} = ${[value].flat().join(" or ")}`,
  );
  const chosen = conditions.length > 0 ? `, those with ${and(conditions)}` : "";
  const what = count(contenders.length, "model configuration");
  const licence = credits.licence ? ` (licence: ${credits.licence})` : "";
  return [
    `We evaluated ${what} on ${count(data.items, "labelled item")}${documents} of "${title ?? name}"${chosen}, using foliobench ${version}.`,
    credits.source ? `The data are from: ${credits.source.trim().replace(/\.$/, "")}${licence}.` : "",
  ];
}

function asking({ contenders }: BoardRecord): string[] {
  const models = contenders.flatMap((one) => one.models);
  const judges = new Set(models.flatMap(({ role, asked }) => (role === "judge" ? [asked] : [])));
  const sourceOf = ({ role, imported }: ModelRecord): string | undefined =>
    role === "judge" ? undefined : (imported?.source ?? "");
  return [...groupBy(models, sourceOf)].map(([source, own]) => {
    if (source === undefined)
      return `Answers that rules could not settle were marked by ${and([...judges])}.`;
    const group = contenders.filter((one) => one.models.some((model) => sourceOf(model) === source));
    const some = group.length < contenders.length ? `${group.length} of the configurations` : undefined;
    if (source !== "")
      return `The answers${some ? ` of ${some}` : ""} were imported from ${SOURCES.get(source) ?? source}, where they were recorded ${period(own)}; we scored them without asking again.`;
    const repeats = new Set(group.map((one) => one.repeats));
    const most = Math.max(...repeats);
    const times = most === 1 ? "once" : `${repeats.size > 1 ? "up to " : ""}${most} times`;
    return `Each item was put ${times} to ${some ?? "each configuration"} ${period(own)}, with the provider's default for every setting not stated.`;
  });
}

function makeUp({ kind, members }: NonNullable<ContenderRecord["combination"]>): string {
  const ids = members.map(({ id }) => id);
  return kind === "vote"
    ? `a cell-by-cell vote of ${and(ids)}`
    : `${and(ids.slice(0, -1))}, joined by ${ids.at(-1)} where they disagreed`;
}

function truthOrigins({ truth: { values, drafted, draftedBy, audited } }: BoardRecord): string[] {
  const by = draftedBy.length > 0 ? and(draftedBy) : "models";
  const all = count(values, "ground-truth value");
  return [
    drafted > 0
      ? `Of the ${all}, ${drafted.toLocaleString("en")} began as drafts by ${by} and were then confirmed or corrected by a person, which may favour those models.`
      : "",
    audited > 0
      ? `Of the ${all}, ${count(audited, "was", "were")} corrected after models agreed against ${audited > 1 ? "them" : "it"}, which may favour the majority of the models.`
      : "",
  ];
}

function method({ scoring: { rules, published, metric } }: BoardRecord): string {
  if (rules === "published")
    return `Answers were scored by the published rules of ${published}, known faults included.`;
  if (rules === "custom") return "Answers were scored by a scorer of our own.";
  return `An item's score is ${METRICS[metric]}; a refusal or unreadable reply scores 0, and we report the mean over items.`;
}

function result(one: ContenderRecord, { data }: BoardRecord): string {
  const details = one.combination
    ? [makeUp(one.combination)]
    : one.models
        .filter(({ role }) => role !== "judge")
        .flatMap(({ asked, returned, settings }, _, all) => {
          const others = returned.filter((id) => id !== asked && !asked.endsWith(`/${id}`));
          const facts = [
            ...(one.id.includes(asked) && all.length === 1 ? [] : [asked]),
            ...(others.length > 0 ? [`served as ${and(others)}`] : []),
            ...Object.entries(settings ?? {}).map(
              ([name, value]) => `${name} ${typeof value === "string" ? value : JSON.stringify(value)}`,
            ),
          ];
          return facts.length > 0 ? [facts.join(", ")] : [];
        });
  const interval = one.low === null ? "no interval" : intervalText(one);
  const part = one.items < data.items ? `; on ${count(one.items, "item")} only` : "";
  return `${one.id}${details.length > 0 ? ` (${details.join("; ")})` : ""}, ${one.score?.toFixed(3)} (${interval}${part})`;
}

function results(record: BoardRecord): string[] {
  const { contenders, winner } = record;
  const named = contenders.slice(0, MOST_NAMED).map((one) => result(one, record));
  const lead = contenders.length > MOST_NAMED ? `The first ${MOST_NAMED} in rank were` : "The results were";
  const open = contenders.filter(({ bestRank }) => bestRank === 1).length;
  const verdict = winner
    ? `${winner} was better than every other.`
    : `No single best was shown: any of ${open} may be the best.`;
  const failed = sum(contenders.map((one) => one.failed));
  const pending = sum(contenders.map((one) => one.pending));
  return [
    `${lead}: ${named.join("; ")}.`,
    contenders.slice(0, MOST_NAMED).some(({ combination }) => combination)
      ? "The scores of votes and cascades are not cross-validated, and are optimistic where their members were chosen on these items."
      : "",
    contenders.length > 1 ? `${COMPARISONS.replace("Contenders", "Configurations")} ${verdict}` : "",
    failed > 0
      ? `${count(failed, "request")} got no reply and ${failed > 1 ? "were" : "was"} not scored.`
      : "",
    pending > 0
      ? `${count(pending, "answer")} still awaited a judge and ${pending > 1 ? "were" : "was"} not scored.`
      : "",
  ];
}

/** Says only what the record does. */
export function methodsParagraph(record: BoardRecord, version: string): string {
  const { data, truth } = record;
  return [
    ...material(record, version),
    ...truthOrigins(record),
    ...asking(record),
    method(record),
    INTERVALS,
    ...results(record),
    `The provenance record gives all model ids, settings, prompts and scores, and the SHA-256 hashes of the data (${data.sha256.slice(0, 12)}) and the ground truth (${truth.sha256.slice(0, 12)}).`,
  ]
    .filter(Boolean)
    .join(" ");
}
