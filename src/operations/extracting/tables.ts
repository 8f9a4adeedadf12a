import type { Item } from "../../benchmark/item.ts";
import type { Cell } from "../../formats/tables/table.ts";
import { type ExtractedCell, type ExtractedRow, nameOfPath, needsReview } from "./cells.ts";
import { type Column, type Layout, layoutsIn } from "./layout.ts";
import { hasNormalForm } from "./normal-form.ts";
import type { ItemReading } from "./reading.ts";

export interface ExtractedItem {
  item: Item;
  reading: ItemReading;
  rows: ExtractedRow[];
  /** For an item in the sample: its rows without any correction. */
  sampled?: ExtractedRow[];
}

export interface ExtractionTable {
  /** Fit for a file name and for a sheet. */
  name: string;
  columns: string[];
  linesOf(extracted: ExtractedItem): Cell[][];
}

export interface TableDesign {
  /** Whether several readings are compared. */
  hasAgreement: boolean;
  /** Whether a list can stay a list. */
  holdsLists: boolean;
  /** Each item's chance of being in the sample, if one is drawn. */
  chance: number | undefined;
}

const LONGEST_SHEET_NAME = 31;

/** Numbers whatever is already among `taken`, whatever its case. */
function distinct(name: string, taken: Set<string>): string {
  let free = name;
  for (let number = 2; taken.has(free.toLowerCase()); number++) free = `${name} ${number}`;
  taken.add(free.toLowerCase());
  return free;
}

/** A model does not say which of several pages a value is on. A range has "to", as 1-3 would become a date. */
function pagesOf({ pages, names, variables }: Item): Cell {
  if (pages.length === 0) return null;
  if (pages.length === 1) return Number(variables?.page) || (pages[0]?.index ?? 0) + 1;
  const numbers = pages.map(({ index }, at) => (names.length > 1 ? at : index) + 1);
  const [first = 1] = numbers;
  return numbers.every((number, at) => number === first + at)
    ? `${first} to ${numbers.at(-1)}`
    : numbers.join(" | ");
}

/** A list that would not split at its bars again stays a list, and is written as JSON. */
function joined(value: Cell, { holdsLists }: TableDesign): Cell {
  if (holdsLists || !Array.isArray(value)) return value;
  const isPlain = value.every((member) => typeof member !== "object" && !String(member).includes("|"));
  return isPlain ? value.join(" | ") : value;
}

const SOURCE = ["item", "file", "page"];
const sourceOf = (item: Item, design: TableDesign): Cell[] => [
  item.id,
  item.names.length === 1 ? item.names[0] : joined(item.names, design),
  pagesOf(item),
];

const shownIn = ({ shape }: Column, value: Cell, design: TableDesign): Cell =>
  shape.kind === "list" ? joined(value, design) : value;

const flagOf = ({ isChecked, flags }: ExtractedCell): Cell =>
  [...(isChecked ? ["checked"] : []), ...flags].join(", ") || null;

/** One word in a thousand must not round to full agreement. */
const rounded = (share: number | null): Cell =>
  share === null || share === 1 ? share : Math.min(0.99, Math.round(share * 100) / 100);

function tableOf(layout: Layout, name: string, design: TableDesign): ExtractionTable {
  const { columns, levels } = layout;
  const { chance, hasAgreement } = design;
  const isMain = levels.length === 0;
  type Detail = { heading: string; at: number; of(cell: ExtractedCell): Cell };
  const detail = (kind: string, at: number, of: Detail["of"]): Detail => ({
    heading: `${columns[at]?.name} (${kind})`,
    at,
    of,
  });
  const details = [
    ...columns.flatMap((column, at) =>
      !column.rows && hasNormalForm(column.shape)
        ? [detail("as written", at, ({ written }) => shownIn(column, written, design))]
        : [],
    ),
    ...columns.flatMap((_, at) => [
      detail("flag", at, flagOf),
      ...(hasAgreement ? [detail("agreement", at, ({ agreement }) => rounded(agreement))] : []),
    ]),
  ];
  // The fields keep their names, even if one is called "page".
  const taken = new Set<string>();
  const values = columns.map((column) => distinct(column.name, taken));
  const own = (headings: string[]): string[] =>
    headings.map((heading) => distinct(taken.has(heading) ? `source ${heading}` : heading, taken));
  const rowNumbers = levels.map((level, at) => (at === levels.length - 1 ? "row" : `${level} row`));
  return {
    name,
    columns: [
      ...own([...SOURCE, ...(isMain ? ["status"] : rowNumbers), "flagged"]),
      ...values,
      ...own(details.map(({ heading }) => heading)),
      ...own([
        ...(chance === undefined ? [] : ["in sample", "sample chance"]),
        ...(isMain ? ["problem"] : []),
      ]),
    ],
    linesOf: ({ item, reading, rows, sampled }) =>
      rows
        .filter((row) => row.layout === layout)
        .map(({ numbers, cells }) => [
          ...sourceOf(item, design),
          ...(isMain ? [reading.status] : numbers),
          cells.filter(needsReview).length,
          ...cells.map(({ column, value }) => shownIn(column, value, design)),
          ...details.map(({ at, of }) => of(cells[at] as ExtractedCell)),
          ...(chance === undefined ? [] : [sampled !== undefined, chance]),
          ...(isMain ? [reading.problem] : []),
        ]),
  };
}

/** What estimators for imperfect labels need: each value as extracted and as checked, with its chance. */
function sampleTable(design: TableDesign): ExtractionTable {
  return {
    name: "sample",
    columns: [...SOURCE, "field", "extracted", "flag", "checked", "checked value", "sample chance"],
    linesOf({ item, rows, sampled }) {
      if (!sampled) return [];
      const byName = (all: ExtractedRow[]): Map<string, ExtractedCell> =>
        new Map(all.flatMap(({ cells }) => cells).map((cell) => [nameOfPath(cell.path), cell]));
      const [before, after] = [byName(sampled), byName(rows)];
      return [...new Map([...after, ...before])].map(([name, { column }]) => {
        const [extracted, now] = [before.get(name), after.get(name)];
        // A row is gone only if a person has removed it.
        const isChecked = now?.isChecked ?? true;
        return [
          ...sourceOf(item, design),
          name,
          shownIn(column, extracted?.value, design),
          extracted && flagOf(extracted),
          isChecked,
          isChecked ? shownIn(column, now?.value, design) : null,
          design.chance,
        ];
      });
    },
  };
}

/** The table of documents comes first. */
export function tablesOf(main: Layout, design: TableDesign): ExtractionTable[] {
  const taken = new Set(["sample", "corrections", "history"]);
  const tables = layoutsIn(main).map((layout) => {
    const safe = (layout.name || "documents").replace(/[^\p{L}\p{M}\p{N}._-]+/gu, "_");
    return tableOf(layout, distinct(safe.slice(0, LONGEST_SHEET_NAME - 3), taken), design);
  });
  return design.chance === undefined ? tables : [...tables, sampleTable(design)];
}
