export interface Count {
  correct: number;
  total: number;
}

export interface ModelCounts extends Count {
  model: string;
  categories: (Count & { category: string })[];
}

export const OTHER = "Other";
const OVERALL = "Overall";
/** In the order of the text report. */
export const CATEGORIES = ["Geography", "Art", "Culture", "Social science", "History", "Economy", OTHER];

function percent({ correct, total }: Count): string {
  if (total === 0) return "N/A";
  const value = (correct / total) * 100;
  // Python rounds an exact half to the even digit: 3.125 is 3.12.
  const isHalf = (value * 8) % 2 === 1;
  return `${(isHalf ? Math.round(value * 50) / 50 : value).toFixed(2)}%`;
}

function countOf(counts: ModelCounts, name: string): Count {
  if (name === OVERALL) return counts;
  return counts.categories.find(({ category }) => category === name) ?? { correct: 0, total: 0 };
}

/** The rows of the evaluator's CSV, headings first. */
export function accuracyRows(models: ModelCounts[]): (string | number)[][] {
  const headings = models.flatMap(({ model }) => [`${model} Accuracy`, `${model} Correct`, `${model} Total`]);
  const rows = [...CATEGORIES, OVERALL].sort().map((name) => {
    const counts = models.map((model) => countOf(model, name));
    return [name, ...counts.flatMap((count) => [percent(count), count.correct, count.total])];
  });
  return [["Category", ...headings], ...rows];
}

/** The evaluator's text report, with its Chinese headings. */
export function accuracyReport(models: ModelCounts[]): string {
  const figure = (count: Count): string => `${percent(count)} (${count.correct}/${count.total})`;
  const lines = models.flatMap((counts) => [
    "",
    `模型: ${counts.model}`,
    "-".repeat(40),
    ...CATEGORIES.map((name) => `${name}: ${figure(countOf(counts, name))}`),
    "",
    `总体准确率: ${figure(counts)}`,
  ]);
  if (models.length > 1) {
    const rule = "=".repeat(80);
    lines.push("", rule, "所有模型总体准确率比较", rule);
    lines.push(...models.map((counts) => `${counts.model}: ${percent(counts)}`));
  }
  return lines.join("\n");
}
