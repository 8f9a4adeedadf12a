import { readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { extract } from "../../dist/index.js";

/** Text documents in `box`, each saying "number N". */
export const boxOf = (...numbers) =>
  Object.fromEntries(numbers.map((n) => [`box/doc${n}.txt`, `number ${n}`]));

export function extractIn(project, { out = "out.csv", documents = "box", ...options } = {}) {
  const paths = { documents: join(project, documents), out: join(project, out) };
  return extract({ project, benchmark: "cards", ...paths, ...options });
}

export function csvIn(project, name = "out.csv") {
  return Papa.parse(readFileSync(join(project, name), "utf8"), { header: true, skipEmptyLines: true }).data;
}

export function jsonlIn(project, name = "out.jsonl") {
  return readFileSync(join(project, name), "utf8").trim().split("\n").map(JSON.parse);
}

/** A benchmark with these fields, whose truth is `n` alone. */
export const withFields = (fields) => ({
  fields: {
    n: "number",
    ...Object.fromEntries(
      Object.entries(fields).map(([name, field]) => [
        name,
        { ...(typeof field === "string" ? { type: field } : field), score: false },
      ]),
    ),
  },
});
