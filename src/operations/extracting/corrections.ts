import { existsSync } from "node:fs";
import { readTable, type Table } from "../../benchmark/tables/read-table.ts";
import { correctionCell, readCell } from "../../benchmark/truth/corrections.ts";
import { columnNamed } from "../../benchmark/truth/lookup.ts";
import { addRow, encodeLike } from "../../benchmark/truth/rewrite-text.ts";
import type { Field } from "../../fields/field.ts";
import { isUnlabelled } from "../../fields/loose-values.ts";
import { replaceFile } from "../../formats/tables/replace-file.ts";
import { obtain } from "../../support/collections.ts";
import type { Json } from "../../support/json.ts";
import { InputError } from "../../support/problems.ts";
import { decodeText, readBytes } from "../../support/text-file.ts";

const HEADINGS = ["item", "field", "value", "was", "at", "mark"];
const EMPTY_FILE = Buffer.from(`\uFEFF${HEADINGS.join(",")}\r\n`);

export interface CellName {
  item: string;
  /** As in `programmes.2.title`. */
  field: string;
  /** Blank in a line that was typed, which holds whatever the document and the model say. */
  mark: string;
}

export interface Correction extends CellName {
  /** As it stands in the file. */
  cell: string;
  line: number;
}

export function correctedValue({ cell }: Correction, declared: Field): Json {
  return cell === "" ? null : readCell(cell, declared);
}

/** The values that a person has checked. Lines are only added: the last for a cell counts, and `?` takes it back. */
export class Corrections {
  readonly #bytes: Buffer;
  readonly #table: Table;
  /** By item. */
  readonly #lines = new Map<string, Correction[]>();

  static async read(file: string): Promise<Corrections> {
    const bytes = existsSync(file) ? readBytes(file) : EMPTY_FILE;
    return new Corrections(bytes, await readTable(file, { bytes, headings: HEADINGS }));
  }

  private constructor(bytes: Buffer, table: Table) {
    this.#bytes = bytes;
    this.#table = table;
    const [items, fields, values, , , marks = -1] = HEADINGS.map((heading) => columnNamed(table, heading));
    if (items === undefined || fields === undefined || values === undefined) {
      throw new InputError(
        "corrections need the columns item, field and value. Add them, or give this file another name.",
        { file: table.file, line: table.headerLine },
      );
    }
    for (const { cells, line } of table.rows) {
      const [item = "", field = "", mark = ""] = [items, fields, marks].map((at) =>
        String(readCell(cells[at] ?? "")),
      );
      const correction = { item, field, mark, line, cell: cells[values] ?? "" };
      obtain(this.#lines, item.normalize("NFC"), () => []).push(correction);
    }
  }

  /** Those that no later line replaces or takes back. */
  get standing(): Correction[] {
    const all = [...this.#lines.values()].flat();
    const isReplaced = (one: Correction): boolean =>
      this.#lines
        .get(one.item.normalize("NFC"))
        ?.some((later) => later.line > one.line && later.field === one.field) === true;
    return all.filter((one) => !isUnlabelled(one.cell) && !isReplaced(one));
  }

  of({ item, field, mark }: CellName): Correction | undefined {
    const last = this.#lines
      .get(item)
      ?.findLast((one) => one.field === field && [mark, ""].includes(one.mark));
    return last && isUnlabelled(last.cell) ? undefined : last;
  }

  /** Those made earlier in the rows that `outer` replaces. */
  within({ item, field, line }: Correction): Correction[] {
    const own = this.#lines.get(item.normalize("NFC")) ?? [];
    return own.filter((one) => one.line < line && one.field.startsWith(`${field}.`));
  }

  /** Adds a line in the file's own encoding and separator, unless the file has changed since it was read. */
  async add({ item, field, mark }: CellName, value: Json, was: Json): Promise<void> {
    const { file } = this.#table;
    const given: Record<string, Json> = { item, field, value, was, at: new Date().toISOString(), mark };
    const cells = HEADINGS.flatMap((heading): [number, string][] => {
      const column = columnNamed(this.#table, heading);
      return column === undefined ? [] : [[column, correctionCell(given[heading] ?? null)]];
    });
    const text = addRow(decodeText(this.#bytes), this.#table, new Map(cells));
    await replaceFile(file, encodeLike(this.#bytes, text), () => {
      if (existsSync(file) && !readBytes(file).equals(this.#bytes))
        throw new InputError("this file has changed meanwhile. Try again.", { file });
    });
  }
}
