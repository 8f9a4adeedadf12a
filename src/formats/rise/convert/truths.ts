import { join, posix } from "node:path";
import { parse } from "yaml";
import { fieldsDeclaration } from "../../../fields/declaration.ts";
import type { Field } from "../../../fields/field.ts";
import { type Shape, shapeOf } from "../../../fields/shape.ts";
import { settleTruth } from "../../../fields/truth-values.ts";
import type { RiseBenchmark } from "../checkout/checkout.ts";
import { declarationOf, type KnownBenchmark } from "../known/known-benchmark.ts";
import { type Dict, isDict, member, membersOf, plain, type Value, writePythonJson } from "../python-json.ts";
import type { ConvertedBenchmark } from "./converted-benchmark.ts";

const UNLABELLED = "?";

function faultsIn(field: Field, values: Value[]): boolean[] {
  return settleTruth(field, values.map(plain)).map(({ problem }) => problem !== undefined);
}

/** The value with "?" for each smallest part that is not of its declared type. */
function fitted(shape: Shape, value: Value): Value {
  if (!faultsIn(shape.field, [value])[0]) return value;
  if (shape.kind === "list" && Array.isArray(value)) return value.map((part) => fitted(shape.member, part));
  if (shape.kind !== "object" || !isDict(value)) return UNLABELLED;
  const parts = membersOf(value).map(([key, part]) => {
    const inner = shape.members.find(({ name }) => name === key);
    return [key, inner ? fitted(inner.shape, part) : part] as const;
  });
  return Object.fromEntries(parts);
}

/** Changes `records` so that they load, and gives "field of item" for each that had to be changed. */
function setMisfitsAside(records: [string, Dict][], declaration: string): string[] {
  const misfits = new Set<string>();
  for (const [name, field] of Object.entries(fieldsDeclaration.parse(parse(declaration).fields))) {
    const key = typeof field.from === "string" ? field.from : name;
    const mend = (change: (value: Value) => Value): void => {
      const faults = faultsIn(
        field,
        records.map(([, record]) => member(record, key)),
      );
      for (const [item, record] of records.filter((_, at) => faults[at])) {
        record[key] = change(member(record, key));
        misfits.add(`${key} of ${item}`);
      }
    };
    if (field.score === false) continue;
    mend((value) => fitted(shapeOf(field), value));
    mend(() => UNLABELLED);
  }
  return [...misfits];
}

/** A benchmark of one document and one truth means them for each other, whatever their names. */
function renamedIn({ items, truths }: RiseBenchmark): Map<string, string> {
  const [[item], [truth]] = [items.keys(), truths.keys()];
  const isPair = items.size === 1 && truths.size === 1 && item !== truth;
  return new Map(isPair && item && truth ? [[truth, item]] : []);
}

/** Fills truth/, and rise/ with the originals if any had to change. Gives the values that are not scored. */
export function placeTruths(
  benchmark: RiseBenchmark,
  known: KnownBenchmark,
  target: ConvertedBenchmark,
): string[] {
  const { reshape, truthRoot } = known;
  target.renamed = renamedIn(benchmark);
  const truths = new Map<string, Value>();
  const records: [string, Dict][] = [];
  for (const [name, original] of benchmark.truths) {
    const truth = plain(reshape?.truth(original) ?? original);
    const record = truthRoot === undefined ? truth : member(truth, truthRoot);
    truths.set(name, truth);
    const hasDocument = benchmark.items.has(name) || target.renamed.has(name);
    if (hasDocument && isDict(record)) records.push([name, record]);
  }
  const misfits = setMisfitsAside(records, declarationOf(known, benchmark));
  // Python writes NaN for an empty cell, and JSON has no such value.
  const hasNaN = ([name]: [string, Dict]): boolean =>
    /[:,[]NaN[,\]}]/.test(writePythonJson(benchmark.truths.get(name) ?? null));
  const isRewritten = reshape !== undefined || misfits.length > 0 || records.some(hasNaN);
  for (const file of benchmark.truthFiles) {
    const { name, base, ext } = posix.parse(file);
    const [source, truth] = [join(benchmark.folder, file), ext === ".json" ? truths.get(name) : undefined];
    const placed = `${target.renamed.get(name) ?? name}.json`;
    // A table among the truths is their source, and would be read as a second truth.
    if (truth === undefined) target.copies.set(`truth-sources/${base}`, source);
    else target.copies.set(`${isRewritten ? "rise" : "truth"}/${placed}`, source);
    if (truth !== undefined && isRewritten)
      target.files.set(`truth/${placed}`, `${JSON.stringify(truth, null, 2)}\n`);
  }
  return misfits;
}
