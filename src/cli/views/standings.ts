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
  unparseable: "unparseable",
  repaired: "repaired",
  pending: "pending a judge",
} as const;
const kinds = Object.keys(REPLY_KINDS) as (keyof typeof REPLY_KINDS)[];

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
      ...kinds.flatMap((kind) => (contender[kind] > 0 ? [`${contender[kind]} ${REPLY_KINDS[kind]}`] : [])),
    ].join(", "),
  ];
}

function notesOn(contenders: RankedContender[], withFailed: boolean): string[] {
  const most = (kind: keyof typeof REPLY_KINDS | "failed", label: string): string[] => {
    const named = contenders
      .filter((contender) => contender[kind] > 0)
      .sort((a, b) => b[kind] - a[kind])
      .map((contender) => `${contender[kind]} of ${contender.id}`);
    return named.length > 0 ? [`${label}: ${listed(named, 2)}.`] : [];
  };
  return [
    ...(contenders.some(({ complete }) => !complete) ? ["* partial"] : []),
    ...importNote(contenders),
    ...(withFailed ? most("failed", "Requests failed") : []),
    ...kinds.flatMap((kind) => most(kind, `Replies ${REPLY_KINDS[kind]}`)),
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
