import stringWidth from "string-width";
import { dollars, intervalText } from "../../support/words.ts";
import { screenWidth } from "./prose.ts";

export { intervalText };

/** Stands for a figure that does not exist, as opposed to one that is not known. */
export const NONE = "-";

/** Lines of aligned columns. `alignment` has an l or r for each column; the last letter serves for the rest. */
export function table(rows: string[][], alignment = "lr"): string[] {
  const cells = rows.map((row) =>
    row.map((cell) => {
      const text = cell.replace(/[\r\n\t]+/g, " ");
      // Latin letters and dashes are one column each, and measuring is slow.
      return { text, width: /^[ -~¡-¬®-ɏ–]*$/.test(text) ? text.length : stringWidth(text) };
    }),
  );
  const widths: number[] = [];
  for (const row of cells) {
    row.forEach(({ width }, column) => {
      widths[column] = Math.max(widths[column] ?? 0, width);
    });
  }
  return cells.map((row) =>
    row
      .flatMap(({ text, width }, column) => {
        if (!widths[column]) return [];
        const padding = " ".repeat(widths[column] - width);
        return (alignment[column] ?? alignment.at(-1)) === "r" ? padding + text : text + padding;
      })
      .join("  ")
      .trimEnd(),
  );
}

/** As `table`, in several blocks that each repeat the first column, so that no line wraps. */
export function wideTable(rows: string[][], alignment = "lr"): string[] {
  const room = screenWidth();
  const columns = rows[0]?.length ?? 0;
  const block = (from: number, to: number): string[] =>
    table(
      rows.map((row) => [row[0] ?? "", ...row.slice(from, to)]),
      alignment,
    );
  const lines: string[] = [];
  for (let from = 1, to = 2; from < columns; from = to++) {
    while (to < columns && block(from, to + 1).every((line) => line.length <= room)) to++;
    lines.push(...(from > 1 ? [""] : []), ...block(from, to));
  }
  return lines;
}

export function scoreText(score: number | null): string {
  return score === null ? NONE : score.toFixed(3);
}

/** A difference of scores, with its sign. */
export function signed(difference: number | null): string {
  if (difference === null) return NONE;
  return `${difference > 0 ? "+" : ""}${scoreText(difference)}`;
}

/** "83% (62–94)" */
export function percentText(
  figure: { value: number | null; low: number | null; high: number | null },
  digits = 0,
): string {
  if (figure.value === null) return NONE;
  const percent = `${(figure.value * 100).toFixed(digits)}%`;
  return figure.low === null ? percent : `${percent} (${intervalText(figure, digits, 100)})`;
}

export function costText(usd: number | null): string {
  return usd === null ? "unknown" : dollars(usd);
}

export function compactNumber(value: number | null): string {
  if (value === null) return NONE;
  if (value >= 1e6) return `${(value / 1e6).toFixed(1)}M`;
  return value >= 1e4 ? `${Math.round(value / 1e3)}k` : String(value);
}

export function duration(seconds: number | null): string {
  if (seconds === null) return NONE;
  if (seconds < 10) return `${seconds.toFixed(seconds < 1 ? 2 : 1)} s`;
  if (seconds < 90) return `${Math.round(seconds)} s`;
  if (seconds < 5400) return `${Math.round(seconds / 60)} min`;
  return seconds < 172_800 ? `${(seconds / 3600).toFixed(1)} h` : `${(seconds / 86_400).toFixed(1)} days`;
}
