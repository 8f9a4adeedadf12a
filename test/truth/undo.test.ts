import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { undoEdit } from "../../src/benchmark/truth/edit-truth.ts";
import { edit, read, setUp, valuesOf } from "./setting.ts";

const FORMS = [
  [{ "t.csv": 'file;title;price\r\na;"x; y";1\r\n' }, "t.csv"],
  [{ "t.csv": "file,title,price,note\na,x,1,keep" }, "t.csv"],
  [{ "t.json": '{\n  "a": { "title": "x", "price": 1 }\n}\n' }, "t.json"],
  [{ "t.json": '[{"file": "a", "title": "x", "price": 1}]' }, "t.json"],
  [{ "t.jsonl": '{"file":"a","title":"x","price":1}' }, "t.jsonl"],
  [{ "t/a.json": '{"title": "x", "price": 1}' }, "t"],
];

function filesOf(input) {
  const names = readdirSync(input.folder, { recursive: true })
    .filter((name) => statSync(join(input.folder, name)).isFile() && name !== "truth-edits.jsonl")
    .map((name) => name.replaceAll("\\", "/"));
  return Object.fromEntries(names.map((name) => [name, read(input, name)]));
}

test("edits undone in reverse order leave every file as it was", async () => {
  const title = fc.constantFrom("Bär", 'a "b", c;', "two\nlines", "=1+1", "007");
  const change = fc.tuple(
    fc.constantFrom("a", "b", "box/007"),
    fc.oneof(fc.tuple(fc.constant("title"), title), fc.tuple(fc.constant("price"), fc.integer({ max: 999 }))),
  );
  const isRestored = async ([files, truth], changes) => {
    const input = setUp(files, truth);
    const made = [];
    for (const [id, [field, value]] of changes) {
      made.unshift(await edit(input, id, field, value));
      expect((await valuesOf(input))[id][field]).toEqual(value);
    }
    for (const { id } of made) await undoEdit(input, id);
    expect(filesOf(input)).toEqual(files);
  };
  const changes = fc.array(change, { minLength: 1, maxLength: 3 });
  await fc.assert(fc.asyncProperty(fc.constantFrom(...FORMS), changes, isRestored), { seed: 5, numRuns: 80 });
});

test("undo keeps a new row in which something else has been typed since", async () => {
  const input = setUp(...FORMS[1]);
  const { id } = await edit(input, "b", "title", "y");
  writeFileSync(join(input.folder, "t.csv"), `${read(input, "t.csv")}ask Anna`);
  await undoEdit(input, id);
  expect(read(input, "t.csv")).toBe("file,title,price,note\na,x,1,keep\nb,?,?,ask Anna");
});
