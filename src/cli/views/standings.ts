import type { Baseline } from "../../operations/results/baselines.ts";
import type { RankedContender } from "../../operations/results/ranking.ts";
import { listed } from "../../support/words.ts";
import { compactNumber, costText, duration, intervalText, NONE, scoreText, table } from "./format.ts";
import { screenWidth } from "./prose.ts";

const HEADINGS = [
  "Rank",
  "Contender",
  "Score",
  "95% interval",
  "Items",
  "Failed",
  "Tokens in/out",
  "Cost",
  "Time/item",
  "",
];
const ALIGNMENT = "llrrrrrrrl";
/** The columns that give way, in this order, until the table fits. The nameless one holds the remarks. */
const DISPENSABLE = ["", "Tokens in/out", "Failed", "Time/item"];

const REPLY_KINDS = {
  refused: "refused",
  truncated: "cut off",
  empty: "empty",
  unparseable: "unparseable",
  repaired: "repaired",
  pending: "pending a judge",
} as const;
type Kind = keyof typeof REPLY_KINDS;
const kinds = Object.keys(REPLY_KINDS) as Kind[];

function countOf(contender: RankedContender, kind: Kind | "failed"): number {
  return contender[kind] - (kind === "unparseable" ? contender.empty : 0);
}

/** The ranking table, and as `notes` what it had no room for. */
export function standingsTable(
  contenders: RankedContender[],
  baselines: Baseline[],
): { lines: string[]; notes: string[] } {
  const without = (dropped: string[]): string[] => {
    const isKept = (_: string, column: number): boolean => !dropped.includes(HEADINGS[column] ?? "");
    const rows = [
      HEADINGS,
      ...contenders.map((contender) => contenderRow(contender, dropped.length > 0)),
      ...baselines.map((one) => [
        "",
        `(${one.id})`,
        scoreText(one.score),
        intervalText(one),
        one.items.toLocaleString("en"),
      ]),
    ];
    return table(
      rows.map((row) => row.filter(isKept)),
      [...ALIGNMENT].filter(isKept).join(""),
    );
  };
  for (let count = 0; ; count++) {
    const dropped = DISPENSABLE.slice(0, count);
    const lines = without(dropped);
    if (count === DISPENSABLE.length || lines.every((line) => line.length <= screenWidth()))
      return { lines, notes: count > 0 ? notesOn(contenders, dropped.includes("Failed")) : [] };
  }
}

export function tokensText({ inputTokens, outputTokens }: RankedContender): string {
  if (inputTokens === null && outputTokens === null) return NONE;
  return `${compactNumber(inputTokens)}/${compactNumber(outputTokens)}`;
}

function contenderRow(contender: RankedContender, isMarked: boolean): string[] {
  const { id, score, items, failed, costUsd, rank, bestRank, worstRank, complete, imported } = contender;
  return [
    bestRank === worstRank ? String(rank ?? NONE) : `${rank} (${bestRank}–${worstRank})`,
    id,
    scoreText(score),
    intervalText(contender),
    `${isMarked && !complete ? "*" : ""}${items.toLocaleString("en")}`,
    String(failed),
    tokensText(contender),
    contender.answered + contender.pending === 0 && costUsd === null ? NONE : costText(costUsd),
    duration(contender.secondsPerItem),
    [
      ...(complete ? [] : ["partial"]),
      ...(imported ? [`imported ${dayOf(imported.date)}`.trim()] : []),
      ...kinds
        .filter((kind) => countOf(contender, kind) > 0)
        .map((kind) => `${countOf(contender, kind)} ${REPLY_KINDS[kind]}`),
    ].join(", "),
  ];
}

function notesOn(contenders: RankedContender[], withFailed: boolean): string[] {
  const most = (kind: Kind | "failed", label: string): string[] => {
    const named = contenders
      .filter((contender) => countOf(contender, kind) > 0)
      .sort((a, b) => countOf(b, kind) - countOf(a, kind))
      .map((contender) => `${countOf(contender, kind)} from ${contender.id}`);
    return named.length > 0 ? [`${label}: ${listed(named, 2)}.`] : [];
  };
  return [
    ...(contenders.some(({ complete }) => !complete) ? ["* partial"] : []),
    ...importNote(contenders),
    ...(withFailed ? most("failed", "Requests failed") : []),
    ...kinds.flatMap((kind) =>
      most(kind, `Replies ${REPLY_KINDS[kind]}${kind === "repaired" ? ", without penalty" : ""}`),
    ),
  ];
}

function dayOf(date: string): string {
  return date.replace(/T\d\d:.*/, "");
}

function importNote(contenders: RankedContender[]): string[] {
  const ids = contenders.filter(({ imported }) => imported).map(({ id }) => id);
  if (ids.length === 0) return [];
  const own = contenders.filter(({ imported }) => !imported).map(({ id }) => id);
  const dates = [
    ...new Set(contenders.flatMap(({ imported }) => (imported?.date ? dayOf(imported.date) : []))),
  ].sort();
  const when =
    dates.length > 1 ? ` (${dates[0]} to ${dates.at(-1)})` : dates.length > 0 ? ` (${dates[0]})` : "";
  if (ids.length < own.length) return [`Answers imported${when}: ${ids.join(", ")}.`];
  return [`All answers are imported${when}${own.length > 0 ? `, except those of ${own.join(", ")}` : ""}.`];
}
