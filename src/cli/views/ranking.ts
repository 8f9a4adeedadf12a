import type { BoardRanking, RankedContender } from "../../operations/results/ranking.ts";
import { groupBy } from "../../support/collections.ts";
import { count, listed } from "../../support/words.ts";
import { intervalText, NONE, percentText, wideTable } from "./format.ts";
import { stacked, wrapped } from "./prose.ts";
import { standingsTable } from "./standings.ts";

const MOST_FIELD_ROWS = 10;
const ROUNDING = 1e-9;
/** Doing nothing is shown once it scores this much. */
const NOTABLE_BASELINE = 0.05;

export function rankingLines(rankings: BoardRanking[]): string[] {
  const idle = rankings.filter(({ contenders }) => !contenders.some(isTried));
  if (idle.length < 2) return stacked(rankings.map(boardLines));
  const names = listed(
    idle.map(({ name }) => name),
    20,
  );
  return stacked([
    ...rankings.filter((ranking) => !idle.includes(ranking)).map(boardLines),
    wrapped(`No answers yet for ${names}. Ask for them with "foliobench run".`),
  ]);
}

function isTried({ items, failed, pending }: RankedContender): boolean {
  return items + failed + pending > 0;
}

export function boardHeading({ name, title, items, unlabelled, scoring }: BoardRanking): string {
  const rules = scoring === "published" ? ", published scoring" : "";
  const waiting = unlabelled > 0 ? `, ${unlabelled.toLocaleString("en")} unlabelled` : "";
  return `${name}${title && title !== name ? ` (${title})` : ""}: ${count(items, "labelled item")}${waiting}${rules}`;
}

function boardLines(ranking: BoardRanking): string[] {
  const { contenders, baselines } = ranking;
  const tried = contenders.filter(isTried);
  if (tried.length === 0)
    return [boardHeading(ranking), 'No answers yet. Ask for them with "foliobench run".'];
  const untried = contenders.filter((contender) => !tried.includes(contender)).map(({ id }) => id);
  const { lines, notes } = standingsTable(
    tried,
    baselines.filter(({ score }) => (score ?? 0) >= NOTABLE_BASELINE),
  );
  const byField = tried.every(isToldByScore) ? [] : tried;
  return [
    boardHeading(ranking),
    "",
    ...lines,
    ...fieldLines(byField.slice(0, MOST_FIELD_ROWS)),
    ...(byField.slice(MOST_FIELD_ROWS).some(({ microF1 }) => microF1 !== null)
      ? ['"rank --by field" shows the other contenders.']
      : []),
    ...metricLines(ranking.scoring === "default" ? tried.slice(0, MOST_FIELD_ROWS) : []),
    "",
    ...wrapped(
      ...notes,
      ...(untried.length > 0 ? [`Not run yet: ${listed(untried, 10)}.`] : []),
      ...unknownCostLines(tried),
      ...verdictLines(ranking),
      ...judgeLines(ranking),
    ),
  ];
}

/** With one field that is right or wrong, its accuracy is the score again. */
function isToldByScore({ fields, score }: RankedContender): boolean {
  const [only, another] = Object.values(fields);
  return !only || (!another && !only.cer && Math.abs((only.accuracy.value ?? 0) - (score ?? 0)) < ROUNDING);
}

function unknownCostLines(contenders: RankedContender[]): string[] {
  const unknown = contenders.filter(({ costUsd, answered }) => costUsd === null && answered > 0);
  const reasons = groupBy(unknown, ({ inputTokens, outputTokens }) =>
    inputTokens === null || outputTokens === null ? "token counts were not recorded" : "no price was known",
  );
  return [...reasons].map(([reason, own]) => {
    const ids = own.map(({ id }) => id);
    return `Cost unknown, as ${reason}: ${listed(ids, 2)}.`;
  });
}

/** The cheapest is on the frontier however badly it reads, and is no bargain for that. */
function bargains({ contenders, frontier, baselines }: BoardRanking): string[] {
  const scores = new Map(contenders.map(({ id, score }) => [id, score ?? 0]));
  const best = Math.max(...frontier.map((id) => scores.get(id) ?? 0));
  const floor = Math.max(best / 2, ...baselines.map(({ score }) => score ?? 0));
  return frontier.filter((id) => (scores.get(id) ?? 0) > floor);
}

export function fieldLines(contenders: RankedContender[]): string[] {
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

/** The further figures of a benchmark's own scorer. */
function metricLines(contenders: RankedContender[]): string[] {
  const names = [...new Set(contenders.flatMap(({ metrics }) => Object.keys(metrics ?? {})))];
  const rows = contenders.map(({ id, metrics }) => [
    id,
    ...names.map((name) => metrics?.[name]?.toLocaleString("en") ?? NONE),
  ]);
  return names.length === 0 ? [] : ["", ...wideTable([["Metrics", ...names], ...rows])];
}

function verdictLines(ranking: BoardRanking): string[] {
  const { contenders, winner, sparse, apart, baselines } = ranking;
  const scored = contenders.filter(({ score }) => score !== null);
  const [leader] = scored;
  if (!leader) return ['Nothing is scored yet. "foliobench status" shows why.'];
  const lines: string[] = [];
  const hopefuls = scored.filter(({ bestRank }) => bestRank === 1).map(({ id }) => id);
  const untested = hopefuls.filter((id) => id !== leader.id && sparse.includes(id));
  if (leader.low === null)
    lines.push("One document gives no interval, and so no winner. Label more documents.");
  else if (scored.length === 1) lines.push(`${leader.id} is the only contender with a score.`);
  else if (winner) lines.push(`${winner} is shown to be better than each of the others.`);
  else if (
    untested.length > 0 &&
    leader.worstRank === 1 + untested.length &&
    scored.length > sparse.length + 1
  )
    lines.push(
      `${leader.id} is shown to be better than the others, except ${listed(untested)}, with too few items to tell.`,
    );
  else if (hopefuls.length > 1)
    lines.push(`No winner is shown: on these items, any of ${listed(hopefuls)} may be the best.`);
  else lines.push(`${leader.id} leads, but is not shown to be better than every other.`);
  const tied = scored.filter(({ id, rank }) => rank === 1 && id !== leader.id).map(({ id }) => id);
  if (tied.length > 0) lines.push(`${leader.id} has the same score as ${listed(tied)}.`);
  if (apart.length > 0)
    lines.push(
      `${leader.id} has no scored item in common with ${listed(apart)}, so their order means nothing.`,
    );
  const cheap = bargains(ranking);
  if (cheap.length > 1) lines.push(`Best for the money, cheapest first: ${listed(cheap, 8)}.`);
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

function judgeLines({ judgeAgreement }: BoardRanking): string[] {
  if (!judgeAgreement) return [];
  const { judge, labels, agreement, kappa, disagreements } = judgeAgreement;
  if (agreement.items === 0)
    return [`The judge, ${judge}, has marked none of the answers in your ${count(labels, "label")}.`];
  const share = percentText({ ...agreement, value: agreement.score });
  const range = judgeAgreement.low === null ? "" : ` (${intervalText(judgeAgreement, 2)})`;
  const beyondChance = kappa === null ? "" : `; kappa ${kappa.toFixed(2)}${range}`;
  const places = disagreements.map(({ item, contender }) => `${item} of ${contender}`);
  return [
    `The judge, ${judge}, agrees with you on ${share} of ${count(agreement.items, "labelled answer")}${beyondChance}.`,
    ...(places.length > 0 ? [`You disagree on ${listed(places, 3)}.`] : []),
  ];
}
