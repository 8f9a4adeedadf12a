import { dollars, intervalText } from "../../../support/words.ts";
import type { OverviewPage, RankingRow, Scored, SitePage } from "../page-data.ts";

export interface PrintedTable {
  title: string;
  note: string;
  /** The first is the heading. The second column is text, and the others are figures. */
  rows: string[][];
}

const NONE = "–";

function scoreCells(row: Scored): string[] {
  return [row.score?.toFixed(3) ?? NONE, row.low === null ? NONE : intervalText(row)];
}

function rankingCells(row: RankingRow): string[] {
  const range = row.bestRank === row.worstRank ? "" : ` (${row.bestRank}–${row.worstRank})`;
  const cost = row.costPerItemUsd === null ? "unknown" : dollars(row.costPerItemUsd * 1000);
  return [`${row.rank ?? NONE}${range}`, row.id, ...scoreCells(row), `${row.items}`, cost];
}

export function printedTables(
  site: SitePage,
  { boards, overall }: OverviewPage,
  scoring: string,
): PrintedTable[] {
  const heading = ["Rank", "Contender", "Score", "95% interval"];
  const tables = boards.map(({ board, recommendation, rows }): PrintedTable => {
    const card = site.boards.find(({ name }) => name === board);
    const rules = scoring === "published" && card?.hasPublished ? " Scored by the published rules." : "";
    return {
      title: card?.title ?? board,
      note: recommendation + rules,
      rows: [[...heading, "Items", "Cost of 1,000"], ...rows.map(rankingCells)],
    };
  });
  if (!overall) return tables;
  const rows = overall.rows.map((row) => [
    `${row.rank ?? NONE}`,
    row.id,
    ...scoreCells(row),
    `${row.benchmarks.length}`,
  ]);
  const note = `The mean of ${overall.benchmarks.length} benchmarks; those that a contender lacks are estimated.`;
  return [...tables, { title: "Across benchmarks", note, rows: [[...heading, "Benchmarks"], ...rows] }];
}

export function markdown(tables: PrintedTable[]): string {
  const plain = (text: string): string => text.replace(/[\\`*_[\]<>|#$&~!]/g, "\\$&").replace(/\s+/g, " ");
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const sections = tables.map(({ title, note, rows: [heading = [], ...rows] }) => [
    `## ${plain(title)}\n\n${plain(note)}\n`,
    line(heading),
    line(heading.map((_, column) => (column < 2 ? "---" : "---:"))),
    ...rows.map((row) => line(row.map(plain))),
  ]);
  return sections.map((lines) => `${lines.join("\n")}\n`).join("\n");
}

const LATEX_WORDS: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  "–": "--",
};

export function latex(tables: PrintedTable[]): string {
  const plain = (text: string): string =>
    text.replace(/[\\~^<>|–&%$#_{}]/g, (sign) => LATEX_WORDS[sign] ?? `\\${sign}`).replace(/\s+/g, " ");
  const line = (cells: string[]): string => `${cells.map(plain).join(" & ")} \\\\`;
  const sections = tables.map(({ title, note, rows: [heading = [], ...rows] }) => [
    `\\begin{longtable}{ll${"r".repeat(heading.length - 2)}}`,
    `\\caption{${plain(`${title}. ${note}`)}} \\\\`,
    ...["\\toprule", line(heading), "\\midrule", "\\endfirsthead"],
    ...["\\toprule", line(heading), "\\midrule", "\\endhead"],
    ...rows.map(line),
    "\\bottomrule",
    "\\end{longtable}",
  ]);
  return `% Needs \\usepackage{booktabs,longtable}\n${sections.map((lines) => `\n${lines.join("\n")}\n`).join("")}`;
}
