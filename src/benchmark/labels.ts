import type { Field } from "../fields/field.ts";
import { memberNamed } from "../fields/loose-values.ts";
import { normalKey } from "../fields/read-value.ts";
import { didYouMean } from "../support/words.ts";
import { type Benchmark, pathIn } from "./benchmark.ts";
import { malformed, membersOfRecord, readRecords } from "./item-records.ts";

/** The user's own verdict on one answer. */
export interface Label {
  item: string;
  contender: string;
  /** May be left out where only one field is marked. */
  field: string | undefined;
  /** Counted from 0. */
  repeat: number;
  isRight: boolean;
}

const VERDICT_COLUMNS = ["label", "verdict", "right", "correct"];
const HEADINGS = ["item", "contender", "field", "repeat", ...VERDICT_COLUMNS];
const YES_OR_NO: Field = { type: "boolean" };
const WORDS = new Map(Object.entries({ right: "true", correct: "true", wrong: "false", incorrect: "false" }));

/** The filled rows of the benchmark's `labels` file. */
export async function readLabels(benchmark: Benchmark): Promise<Label[]> {
  const { config, guard, placeOf, items } = benchmark;
  if (config.labels === undefined) return [];
  const file = pathIn(benchmark, config.labels);
  guard.admit(file, placeOf("labels"));
  const ids = new Set(items.map(({ id }) => id));
  return [...(await readRecords(file, HEADINGS))].flatMap((record): Label[] => {
    const members = membersOfRecord(record);
    const cell = (...names: string[]): string => {
      const value = names.map((name) => memberNamed(members, name, [])).find((one) => one !== undefined);
      return String(value ?? "")
        .trim()
        .normalize("NFC");
    };
    if (VERDICT_COLUMNS.every((name) => memberNamed(members, name, []) === undefined))
      throw malformed(record, 'has no "label". Add that column, with right or wrong.');
    const [item, contender, said] = [
      cell("item", "id"),
      cell("contender", "model"),
      cell(...VERDICT_COLUMNS),
    ];
    if (said === "" || said === "?") return [];
    const verdict = WORDS.get(said.toLowerCase()) ?? normalKey(YES_OR_NO, said);
    const repeat = Number(cell("repeat") || 1) - 1;
    if (verdict !== "true" && verdict !== "false")
      throw malformed(record, `has the label "${said}". Write right or wrong.`);
    if (!ids.has(item))
      throw malformed(
        record,
        `is about "${item}", which is no item.${didYouMean(item, ids) || " Correct it."}`,
      );
    if (contender === "") throw malformed(record, 'names no "contender". Give its id from the ranking.');
    if (!Number.isInteger(repeat) || repeat < 0) throw malformed(record, 'needs a "repeat" such as 1 or 2.');
    return [{ item, contender, field: cell("field") || undefined, repeat, isRight: verdict === "true" }];
  });
}
