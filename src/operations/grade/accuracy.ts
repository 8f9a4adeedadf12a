import { estimateMean } from "../../analysis/interval.ts";
import { CATEGORIES, OTHER } from "../../formats/hssbench/accuracy-report.ts";
import { byCodePoint } from "../../formats/rise/python-json.ts";
import { groupBy, obtain, sum } from "../../support/collections.ts";
import type { Mark } from "./marks.ts";

export interface Accuracy {
  correct: number;
  /** The replies that have a mark. */
  total: number;
  /** In 0..1, with its 95% interval. */
  score: number | null;
  low: number | null;
  high: number | null;
}

export interface ModelAccuracy extends Accuracy {
  model: string;
  /** Replies that wait for a judge, and are in no total. */
  pending: number;
  /** Replies that a second reader might read differently. */
  unsure: number;
  categories: (Accuracy & { category: string })[];
}

function accuracyOf(marks: Mark[]): Accuracy {
  const marked = marks.filter(({ isCorrect }) => isCorrect !== null);
  const scores = marked.map(({ isCorrect }) => Number(isCorrect));
  const numbers = new Map<unknown, number>();
  const questions = marked.map(({ question }) =>
    obtain(numbers, question.id ?? question, () => numbers.size),
  );
  const { score, low, high } = estimateMean(scores, questions);
  return { correct: sum(scores), total: scores.length, score, low, high };
}

/** Files that share out the questions are one run. Files that repeat them are runs of their own. */
function runsOf(model: string, marks: Mark[]): [name: string, marks: Mark[]][] {
  const files = new Map<string, string>();
  const repeats = marks.some(({ file, question: { id } }) => id && obtain(files, id, () => file) !== file);
  if (!repeats) return [[model, marks]];
  return [...groupBy(marks, ({ file }) => `${model} (${file})`)];
}

export function accuracyByModel(all: Mark[]): ModelAccuracy[] {
  return [...groupBy(all, ({ reply }) => reply.model)]
    .flatMap(([model, marks]) => runsOf(model, marks))
    .sort(([a], [b]) => byCodePoint(a, b))
    .map(([model, marks]) => {
      const groups = groupBy(marks, ({ question: { category } }) =>
        CATEGORIES.includes(category) ? category : OTHER,
      );
      return {
        model,
        ...accuracyOf(marks),
        pending: marks.filter(({ isCorrect }) => isCorrect === null).length,
        unsure: marks.filter(({ isUnsure }) => isUnsure).length,
        categories: CATEGORIES.filter((category) => groups.has(category)).map((category) => ({
          category,
          ...accuracyOf(groups.get(category) ?? []),
        })),
      };
    });
}
