import type { BoardRanking, RankedContender } from "../../operations/results/ranking.ts";
import { count, listed } from "../../support/words.ts";
import {
  compactNumber,
  costText,
  duration,
  intervalText,
  NONE,
  percentText,
  scoreText,
  table,
  wideTable,
} from "./format.ts";

/** Doing nothing is shown once it scores this much. */
const NOTABLE_BASELINE = 0.05;

export function rankingLines(rankings: BoardRanking[]): string[] {
  return rankings.flatMap((ranking, index) => [...(index > 0 ? [""] : []), ...boardLines(ranking)]);
}

export function boardHeading({ name, title, items, unlabelled, scoring }: BoardRanking): string {
  const rules = scoring === "published" ? ", published scoring" : "";
  const waiting = unlabelled > 0 ? `, ${unlabelled.toLocaleString("en")} unlabelled` : "";
  return `${name}${title && title !== name ? ` (${title})` : ""}: ${count(items, "labelled item")}${waiting}${rules}`;
}

function boardLines(ranking: BoardRanking): string[] {
  const { contenders, baselines } = ranking;
  const tried = contenders.filter(({ items, failed, pending }) => items + failed + pending > 0);
  if (tried.length === 0)
    return [boardHeading(ranking), 'No answers yet. Ask for them with "foliobench run".'];
  const untried = contenders.filter((contender) => !tried.includes(contender)).map(({ id }) => id);
  const rows = [
    [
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
    ],
    ...tried.map(contenderRow),
    ...baselines
      .filter(({ score }) => (score ?? 0) >= NOTABLE_BASELINE)
      .map((baseline) => [
        "",
        `(${baseline.id})`,
        scoreText(baseline.score),
        intervalText(baseline),
        baseline.items.toLocaleString("en"),
      ]),
  ];
  return [
    boardHeading(ranking),
    "",
    ...table(rows, "llrrrrrrrl"),
    ...fieldLines(tried),
    "",
    ...(untried.length > 0 ? [`Not run yet: ${listed(untried, 10)}.`] : []),
    ...verdictLines(ranking),
  ];
}

function contenderRow(contender: RankedContender): string[] {
  const {
    id,
    score,
    items,
    failed,
    inputTokens,
    outputTokens,
    costUsd,
    secondsPerItem,
    rank,
    bestRank,
    worstRank,
  } = contender;
  const place = bestRank === worstRank ? String(rank ?? NONE) : `${rank} (${bestRank}–${worstRank})`;
  return [
    place,
    id,
    scoreText(score),
    intervalText(contender),
    items.toLocaleString("en"),
    String(failed),
    inputTokens === null && outputTokens === null
      ? NONE
      : `${compactNumber(inputTokens)}/${compactNumber(outputTokens)}`,
    contender.answered + contender.pending === 0 && costUsd === null ? NONE : costText(costUsd),
    duration(secondsPerItem),
    remarksOn(contender).join(", "),
  ];
}

function remarksOn({
  complete,
  imported,
  refused,
  truncated,
  unparseable,
  repaired,
  pending,
}: RankedContender): string[] {
  const counts = { refused, "cut off": truncated, unparseable, repaired, "pending a judge": pending };
  return [
    ...(complete ? [] : ["partial"]),
    ...(imported ? [`imported ${imported.date}`.trim()] : []),
    ...Object.entries(counts).flatMap(([kind, amount]) => (amount > 0 ? [`${amount} ${kind}`] : [])),
  ];
}

function fieldLines(contenders: RankedContender[]): string[] {
  const scored = contenders.filter(({ fields }) => Object.keys(fields).length > 0);
  const names = [...new Set(scored.flatMap(({ fields }) => Object.keys(fields)))];
  if (names.length === 0) return [];
  // Hardly any page is read without a slip, so transcriptions show error rates in place of accuracy.
  const columns = names.flatMap((name) =>
    scored.some(({ fields }) => fields[name]?.cer)
      ? (["cer", "wer"] as const).map((figure) => ({
          name,
          figure,
          heading: `${name} ${figure.toUpperCase()}`,
          digits: 1,
        }))
      : [{ name, figure: "accuracy" as "accuracy" | "cer" | "wer", heading: name, digits: 0 }],
  );
  const rows = scored.map(({ id, fields }) => [
    id,
    ...columns.map(({ name, figure, digits }) => {
      const value = fields[name]?.[figure];
      return value ? percentText(value, digits) : NONE;
    }),
  ]);
  const heading = columns.some(({ figure }) => figure === "accuracy") ? "Accuracy by field" : "Error rates";
  return ["", ...wideTable([[heading, ...columns.map((column) => column.heading)], ...rows])];
}

function verdictLines({ contenders, winner, baselines }: BoardRanking): string[] {
  const scored = contenders.filter(({ score }) => score !== null);
  const [leader] = scored;
  if (!leader) return ['Nothing is scored yet. "foliobench status" shows why.'];
  const lines: string[] = [];
  const hopefuls = scored.filter(({ bestRank }) => bestRank === 1).map(({ id }) => id);
  if (leader.low === null)
    lines.push("One document gives no interval, and so no winner. Label more documents.");
  else if (winner) lines.push(`${winner} is shown to be better than each of the others.`);
  else if (hopefuls.length > 1)
    lines.push(`No winner is shown: on these items, any of ${listed(hopefuls)} may be the best.`);
  else if (scored.length > 1)
    lines.push(`${leader.id} leads, but is not shown to be better than every other.`);
  if (scored.some(({ complete }) => !complete)) {
    lines.push(
      "A partial contender's score covers only its own items; its rank goes by the items it shares.",
    );
  }
  for (const { id } of baselines.filter(({ score }) => score && score >= (leader.score ?? 0))) {
    lines.push(`No contender scores above ${id}.`);
  }
  return lines;
}
