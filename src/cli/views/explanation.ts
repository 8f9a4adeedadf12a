import type { ExplainedAnswer, ItemExplanation } from "../../operations/explain.ts";
import type { CellCounts } from "../../scoring/item-score.ts";
import { groupBy, sum } from "../../support/collections.ts";
import { count } from "../../support/words.ts";
import { alignmentLines } from "./alignment.ts";
import { NONE, scoreText, table } from "./format.ts";
import { screenWidth, shortened, stacked, wrapped } from "./prose.ts";

type Cell = ExplainedAnswer["cells"][number];

export interface Detail {
  /** Otherwise only the best answer's cells are shown. */
  everyAnswer: boolean;
  /** Otherwise the right cells of lists and rows are only counted. */
  everyCell: boolean;
}

const CLASSES: (keyof CellCounts)[] = ["right", "wrong", "missed", "invented"];
/** The columns that the indent and the word "answer" take. */
const MARGIN = 13;

const RULES: Record<ItemExplanation["rule"], string> = {
  score: "the weighted mean of the fields",
  accuracy: "the share of cells that are right or rightly empty",
  f1: "the F1 of the cells",
  anls: "ANLS*, which does not go by the cells below",
  scorer: "from the benchmark's own scorer, which does not go by the cells below",
  published: "by the published rules, which do not go by the cells below",
};

const STATES: Record<ExplainedAnswer["state"], string> = {
  read: "",
  truncated: "cut off, and scored on what came before",
  refused: "a refusal",
  unparseable: "no values could be read",
  failed: "no reply",
  pending: "waits for the judge",
};

export function explanationLines(explanations: ItemExplanation[], detail: Detail): string[] {
  return stacked(explanations.map((one) => itemLines(one, detail)));
}

function itemLines({ name, item, rule, answers }: ItemExplanation, detail: Detail): string[] {
  if (answers.length === 0) return [`${name}, ${item}: no answers yet. Ask for them with "foliobench run".`];
  const hasRepeats = answers.some(({ repeat }) => repeat > 0);
  const nameOf = ({ contender, repeat }: ExplainedAnswer): string =>
    hasRepeats ? `${contender}, repeat ${repeat + 1}` : contender;
  const rows = answers.map((answer) => {
    const fields = Object.values(answer.fields);
    const counted = (kind: keyof CellCounts): string =>
      fields.length === 0 ? NONE : String(sum(fields.map(({ cells }) => cells[kind])));
    return [nameOf(answer), scoreText(answer.score), ...CLASSES.map(counted), STATES[answer.state]];
  });
  const shown = detail.everyAnswer ? answers : answers.slice(0, 1);
  return [
    `${name}, ${item}: ${count(answers.length, "answer")}`,
    ...(answers.length > 1 ? ["", ...table([["Contender", "Score", ...CLASSES], ...rows], "lrrrrrl")] : []),
    ...shown.flatMap((answer) => ["", ...answerLines(nameOf(answer), answer, rule, detail)]),
    ...(shown.length < answers.length ? ["", "Add -m CONTENDER to see another answer's cells."] : []),
  ];
}

function answerLines(
  name: string,
  answer: ExplainedAnswer,
  rule: ItemExplanation["rule"],
  detail: Detail,
): string[] {
  const { score, state, repairs, metrics = {}, reply } = answer;
  const heading = `${name} ${score === null ? "is not scored" : `scores ${scoreText(score)}`}`;
  const fields = Object.entries(answer.fields);
  if (fields.length === 0)
    return [`${heading}: ${STATES[state]}.`, `  ${shortened(reply.trim(), 1000) || "The reply is empty."}`];
  const figures = Object.entries(metrics).map(([metric, value]) => `${metric} ${value.toLocaleString("en")}`);
  const cellsOf = groupBy(answer.cells, ({ path }) => path[0]);
  return [
    ...wrapped(
      `${heading}: ${RULES[rule]}.`,
      ...(figures.length > 0 ? [`Metrics: ${figures.join(", ")}.`] : []),
      ...(state === "read" ? [] : [`The reply was ${STATES[state]}.`]),
      ...(repairs.length > 0 ? [`Mended in the reply: ${repairs.join(", ")}.`] : []),
    ),
    "",
    ...fields.flatMap(([field, result]) => fieldLines(field, result, cellsOf.get(field) ?? [], detail)),
  ];
}

function fieldLines(
  name: string,
  field: ExplainedAnswer["fields"][string],
  cells: Cell[],
  detail: Detail,
): string[] {
  const { score, weight, text } = field;
  const [only] = cells;
  const isOneCell = cells.length === 1 && only?.path.length === 1;
  const counts = CLASSES.filter((kind) => field.cells[kind] > 0).map(
    (kind) => `${field.cells[kind]} ${kind}`,
  );
  const rate = (label: string, edits = 0, length = 0): string[] =>
    length > 0 ? [`${label} ${((100 * edits) / length).toFixed(1)}%`] : [];
  const facts = [
    score === null ? "not counted" : scoreText(score),
    ...(weight === 1 ? [] : [`weight ${weight}`]),
    ...(isOneCell ? [classText(only)] : counts),
    ...rate("CER", text?.characterEdits, text?.characters),
    ...rate("WER", text?.wordEdits, text?.words),
  ];
  const heading = `${name}: ${facts.join(", ")}`;
  if (isOneCell) return cellLines(heading, only, "");
  const isNotable = (cell: Cell): boolean =>
    !cell.rows || !["right", "rightlyEmpty", "optional"].includes(cell.class);
  const shown = cells.filter((cell) => detail.everyCell || isNotable(cell));
  return [heading, ...shown.flatMap((cell) => cellLines(cellHeading(cell), cell, "  "))];
}

function classText(cell: Cell): string {
  return cell.class === "rightlyEmpty" ? "rightly empty" : cell.class;
}

/** Rows are counted from 1, in the truth; the answer's own number is added where it differs. */
function cellHeading(cell: Cell): string {
  const rows = [...(cell.rows ?? [])];
  const steps = cell.path.slice(1).map((step) => {
    if (typeof step === "string") return step;
    const { truth, answer } = rows.shift() ?? {};
    if (truth === undefined) return `answer's no. ${step + 1}`;
    return `no. ${truth + 1}${answer === undefined || answer === truth ? "" : ` (answer's ${answer + 1})`}`;
  });
  const earned = cell.similarity > 0 && cell.similarity < 1 ? `, earns ${scoreText(cell.similarity)}` : "";
  return `${steps.join(", ")}: ${classText(cell)}${earned}`;
}

function cellLines(
  heading: string,
  { class: kind, truth, answer = truth, spans }: Cell,
  indent: string,
): string[] {
  const room = Math.max(30, screenWidth() - MARGIN);
  const isPair = truth !== "" && answer !== "" && (kind === "wrong" || truth !== answer);
  if (!isPair) {
    const value = shortened(truth || answer, Math.max(20, room - heading.length));
    return [`${indent}${heading}${value && `: ${value}`}`];
  }
  const lines = spans
    ? alignmentLines(spans, room)
    : [`truth   ${shortened(truth, room)}`, `answer  ${shortened(answer, room)}`];
  return [indent + heading, ...lines.map((line) => `    ${line}`)];
}
