import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { truthDeclaration } from "../../src/benchmark/truth/declaration.ts";
import { editTruth } from "../../src/benchmark/truth/edit-truth.ts";
import { loadTruth } from "../../src/benchmark/truth/load-truth.ts";
import { folderWith } from "../support/files.ts";

export const text = { type: "text" };
export const FIELDS = { title: text, price: { type: "number" } };
export const item = (id, names = [`${id}.jpg`]) => ({ id, document: id, pages: [], names });
export const setUp = (
  files,
  truth,
  fields = FIELDS,
  items = ["a", "b", "box/007"].map((id) => item(id)),
) => ({
  folder: folderWith(files),
  sources: truthDeclaration.parse(truth),
  fields,
  items,
  declaredAt: {},
});
export async function valuesOf(input) {
  const { values, problems } = await loadTruth(input);
  expect(problems).toEqual([]);
  return Object.fromEntries(values);
}
export const edit = async (input, id, field, value) =>
  editTruth(input, {
    item: id,
    field,
    value,
    reason: "",
    expectedVersion: (await loadTruth(input)).version(id, field),
  });
export const read = (input, name, encoding = "utf8") => readFileSync(join(input.folder, name), encoding);
