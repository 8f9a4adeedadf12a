import type { Item } from "../../benchmark/item.ts";
import { suggestionId } from "../../benchmark/truth/dismissals.ts";
import { editDistance } from "../../fields/text/distance.ts";
import { groupBy } from "../../support/collections.ts";
import type { Json } from "../../support/json.ts";
import type { Path } from "./dispute.ts";
import type { Finding, Support } from "./weigh.ts";

const CONTEXT = 24;

export interface Suspect extends Support {
  /** For `accept` and `dismiss`. It changes with the truth's value and with the suggestion. */
  id: string;
  item: string;
  /** The cell, as in `date`, `author.last_name` or `entries[2].title`, with rows counted from 0. */
  field: string;
  path: Path;
  /** `add` and `remove` are of a whole row or entry of a list. */
  change: "replace" | "add" | "remove";
  truth: Json;
  suggested: Json;
  /** In a long text, the words that differ, and what stands around them. */
  words?: { before: string; truth: string; suggested: string; after: string }[];
  /** The item's files. None if only its imported answers are here. */
  scans: string[];
}

type Proposal = Pick<Suspect, "path" | "change" | "truth" | "suggested" | "words"> & { finding: Finding };

function nameOf(path: Path): string {
  return path
    .map((step, at) => (typeof step === "number" ? `[${step}]` : at > 0 ? `.${step}` : step))
    .join("");
}

const byEvidence = (a: Support, b: Support): number => b.evidence - a.evidence;

function proposalOf(finding: Finding): Proposal {
  const { dispute, suggested } = finding;
  const { path, kind, truth } = dispute;
  const change = kind === "cell" ? "replace" : truth === null ? "add" : "remove";
  return { finding, path, change, truth, suggested };
}

/** One long text with all its suspect words changed, and its layout kept. */
function rewording(findings: Finding[]): Proposal[] {
  const places: { start: number; end: number; words: string }[] = [];
  const [strongest] = findings.sort(byEvidence);
  for (const { dispute, suggested } of findings) {
    const { start = 0, end = 0 } = dispute.within ?? {};
    if (places.every((other) => end < other.start || start > other.end))
      places.push({ start, end, words: String(suggested) });
  }
  const text = strongest?.dispute.within?.text;
  if (!strongest || text === undefined) return [];
  let [suggested, done] = ["", 0];
  for (const { start, end, words } of places.toSorted((a, b) => a.start - b.start)) {
    const kept = text.slice(done, start);
    const gap = start === end && text.includes(" ") ? " " : "";
    suggested += words === "" ? kept.replace(/ $/, "") : kept + (start > 0 ? gap + words : words + gap);
    done = end;
  }
  const words = places.map(({ start, end, words: given }) => ({
    before: text.slice(Math.max(0, start - CONTEXT), start),
    truth: text.slice(start, end),
    suggested: given,
    after: text.slice(end, end + CONTEXT),
  }));
  return [{ ...proposalOf(strongest), truth: text, suggested: (suggested + text.slice(done)).trim(), words }];
}

/** A mistyped entry of a list pairs with nothing, so it is found twice: as one too many, and one too few. */
function asReplacements(rows: Finding[]): Proposal[] {
  const proposals = rows.map(proposalOf);
  const additions = new Set(proposals.filter(({ change }) => change === "add"));
  const removals = proposals.filter(({ change }) => change === "remove");
  const isOnlyPair = additions.size === 1 && removals.length === 1;
  const merged = removals.map((removal): Proposal => {
    const key = removal.finding.dispute.truthKey;
    const partner = [...additions].find(
      ({ finding }) => isOnlyPair || 2 * editDistance(key, finding.suggestedKey) <= key.length,
    );
    if (!partner) return removal;
    additions.delete(partner);
    return { ...removal, change: "replace", suggested: partner.suggested, finding: partner.finding };
  });
  return [...merged, ...additions];
}

/** One suspect for each cell or row of an item that `findings` are about. */
export function suspectsOf(item: Item, findings: Finding[]): Suspect[] {
  const kinds = groupBy(findings, ({ dispute }) => (dispute.within ? "words" : dispute.kind));
  const grouped = (kind: "words" | "row", steps?: number): Finding[][] => [
    ...groupBy(kinds.get(kind) ?? [], ({ dispute }) => nameOf(dispute.path.slice(0, steps))).values(),
  ];
  const proposals = [
    ...(kinds.get("cell") ?? []).map(proposalOf),
    ...grouped("words").flatMap(rewording),
    ...grouped("row", -1).flatMap(asReplacements),
  ];
  const scans = [...new Set(item.pages.map(({ file }) => file.path))];
  return proposals.map(({ finding, ...proposal }) => {
    const { path, truth, suggested } = proposal;
    const { evidence, models, families, forTruth, of } = finding;
    const id = suggestionId(item.id, path, truth, suggested);
    const support = { evidence: Math.round(evidence * 100) / 100, models, families, forTruth, of };
    return { id, item: item.id, field: nameOf(path), ...proposal, ...support, scans };
  });
}

export function mostSuspiciousFirst(suspects: Suspect[]): Suspect[] {
  return suspects.sort(byEvidence);
}
