import { headerKey, type Table } from "./table.ts";

/** Headings that say that a column names the documents, the clearest first. */
export const ITEM_HEADINGS = [
  "file",
  "filename",
  "item",
  "document",
  "image",
  "scan",
  "datei",
  "dateiname",
  "fichier",
  "id",
];

const SAMPLE = 2000;

/**
 * The index of the column that names the items: `file`, or the one that names the most different documents.
 * `itemOf` gives the item that a cell names, or undefined.
 */
export function findItemColumn(
  { header, rows }: Pick<Table, "header" | "rows">,
  itemOf: (name: string) => unknown,
): number | undefined {
  const keys = header.map(headerKey);
  const step = Math.ceil(rows.length / SAMPLE);
  const sample = rows.filter((_, at) => at % step === 0);
  const file = keys.indexOf("file");
  if (file !== -1 && sample.some(({ cells }) => cells[file] && itemOf(cells[file]))) return file;
  const columns = keys.map((key, column) => {
    const cells = sample.map((row) => row.cells[column] ?? "").filter(Boolean);
    const named = new Set(cells.map((cell) => itemOf(cell)).filter(Boolean)).size;
    const rank = ITEM_HEADINGS.includes(key) ? ITEM_HEADINGS.indexOf(key) : ITEM_HEADINGS.length;
    // Row numbers and amounts name the scans 1.jpg, 2.jpg... by accident.
    const isNumbers = cells.every((cell) => /^(?:[1-9]\d*|0)$/.test(cell));
    return { column, named, rank, isNumbers, isHeaded: rank < ITEM_HEADINGS.length - 1 };
  });
  type Column = (typeof columns)[number];
  const trust = ({ rank, isHeaded, isNumbers }: Column): number =>
    rank === 0 ? 2 : isHeaded || !isNumbers ? 1 : 0;
  const naming = columns.filter(({ named }) => named > 0);
  const most = Math.max(0, ...naming.map(({ named }) => named));
  const [best] = naming
    .filter(({ named, rank }) => rank === 0 || named * 2 >= most)
    .sort((a, b) => trust(b) - trust(a) || b.named - a.named || a.rank - b.rank);
  const [headed] = columns.filter(({ rank }) => rank < ITEM_HEADINGS.length).sort((a, b) => a.rank - b.rank);
  return (best && !(best.isNumbers && !best.isHeaded && headed?.rank === 0) ? best : headed)?.column;
}
