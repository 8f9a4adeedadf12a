import type { Fields } from "../../fields/field.ts";
import type { Json } from "../../support/json.ts";
import type { Place, Problem } from "../../support/problems.ts";
import type { Item } from "../item.ts";
import type { Table, TableRow } from "../tables/table.ts";
import type { TruthSource } from "./declaration.ts";
import type { Match } from "./item-names.ts";
import type { JsonPath } from "./json-file.ts";

export interface TruthInput {
  /** The benchmark's. Paths are relative to it. */
  folder: string;
  sources: TruthSource[];
  fields: Fields;
  items: Item[];
  blank?: "empty" | "unlabelled";
  declaredAt: Place;
}

/** What the steps of one loading share. */
export interface Loading extends TruthInput {
  match(name: string): Match[];
  read(file: string): Buffer;
  /** Files of an edit that is being tried, which may not exist yet. Undefined is one that it removes. */
  rewrites: ReadonlyMap<string, Buffer | undefined>;
  /** The headings that a table of this truth may have. */
  headings: string[];
  problems: Problem[];
  /** The files of all items, to which an edit can add one. */
  collections: Collection[];
}

export type Collection = { source: TruthSource; file: string } & (
  | { kind: "table"; table: Table; itemColumn: number }
  | { kind: "lines"; key: string }
  /** Without `key`, an object keyed by item. */
  | { kind: "json"; path: JsonPath; key?: string }
);

export type Content =
  /** `itemColumn` is absent if the whole table is about one item. */
  | { kind: "table"; table: Table; rows: TableRow[]; itemColumn?: number }
  /** `path` leads to the record in its file; in JSON Lines, it is the whole of its line. */
  | {
      kind: "json";
      record: Json;
      path: JsonPath;
      isLine?: boolean;
      lineOf?(path: JsonPath): number | undefined;
    }
  | { kind: "text"; text: string; isXml: boolean };

/** What one file, record or row says about one item or page. */
export interface Entry {
  name: string;
  matches: Match[];
  source: TruthSource;
  file: string;
  line?: number;
  /** Whether the file is named after the item. */
  isOwnFile: boolean;
  content: Content;
}

/** One field's value as an entry gives it. */
export interface Claim {
  value: Json;
  entry?: Entry;
  /** Put together from several entries, or cut out of another value: there is no one place to edit. */
  isDerived?: boolean;
  /** Within a JSON record. */
  path?: JsonPath;
}
