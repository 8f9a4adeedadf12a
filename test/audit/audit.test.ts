import { expect, test } from "vitest";
import { audit, run } from "../../src/index.ts";
import { foliobench } from "../support/cli.ts";
import { lines, panel } from "./panel.ts";

const PLACES = ["Basel", "Bern", "Chur", "Genf", "Sitten", "Zug"];
const fields = { year: "number", place: "text" };
const card = (n) => ({ year: 1870 + n, place: PLACES[n % 6] });
const row = (n) => `card${n};${card(n).year};${card(n).place}`;
const cells = ({ suspects }) =>
  suspects.map(({ item, field, truth, suggested }) => [item, field, truth, suggested]);

async function audited(setting) {
  const made = await panel(setting);
  await run({ project: made.project });
  return { ...made, audit: (options) => audit({ project: made.project, benchmark: "cards", ...options }) };
}

test("slips are listed with their scan, and only what is named is changed", async () => {
  const clean = `file;year;place\n${lines(6, row)}`;
  const truth = clean.replace("1872", "1827").replace("Sitten", "").replace("Genf", "Gnef");
  const { project, text, requests } = await audited({ fields, truth, read: card });
  const sent = requests.length;
  const { json } = await foliobench(project, "audit", "cards", "--json");
  expect(cells(json).sort()).toEqual([
    ["card2", "year", 1827, 1872],
    ["card3", "place", "Gnef", "Genf"],
    ["card4", "place", null, "Sitten"],
  ]);
  expect(text("truth.csv")).toBe(truth);
  const id = (item) => json.suspects.find((one) => one.item === item).id;

  const refused = await foliobench(project, "audit", "cards", "--accept", id("card2"), "00000000");
  expect([refused.status, text("truth.csv")]).toEqual([2, truth]);
  await foliobench(project, "audit", "cards", "--accept", id("card2"), id("card4"));
  expect(text("truth.csv")).toBe(clean.replace("Genf", "Gnef"));
  expect(text("truth-edits.jsonl").match(/"origin":"audit"/g)).toHaveLength(2);
  expect((await foliobench(project, "audit", "cards")).stdout).toMatch(/Gnef.*Genf.*card3\.txt/s);
  const after = await foliobench(project, "audit", "cards", "--dismiss", id("card3"), "--json");
  expect(after.json).toMatchObject({ suspects: [], dismissed: 1 });
  expect(requests).toHaveLength(sent);
});

test("the prompts, repeats and snapshots of one model are one witness", async () => {
  const setting = {
    fields,
    truth: `file;year;place\n${lines(6, row)}`,
    models: [
      "lab/alpha",
      "lab/alpha-2025-01-31",
      { id: "cold", model: "lab/alpha", temperature: 0 },
      "lab/beta",
    ],
    config: { repeats: 2 },
    read: (n, model) => ({ ...card(n), ...(n === 1 && { year: model === "beta" ? 1 : 1999 }) }),
  };
  const { audit } = await audited(setting);
  expect(await audit()).toMatchObject({ models: ["alpha", "beta"], suspects: [] });
  await expect(audit({ models: ["lab/alpha", "cold"] })).rejects.toThrow("two different models");
});

test("several families outrank one, and a model that cannot read a field does not shield it", async () => {
  const kin = ["gpt-4o", "gpt-5", "o3"];
  const { audit } = await audited({
    cards: 12,
    fields,
    truth: `file;year;place\n${lines(12, row)}`.replace("card5;1875;Zug", "card5;1875;"),
    models: [...kin, "claude-x", "gemini-x", "blind"].map((name) => `lab/${name}`),
    read(n, model) {
      if (model === "blind") return { year: null, place: null };
      if (n === 1) return { ...card(n), year: kin.includes(model) ? 1900 : null };
      if (n === 2)
        return { ...card(n), year: ["gpt-4o", "claude-x", "gemini-x"].includes(model) ? 1900 : null };
      return card(n);
    },
  });
  const { suspects } = await audit();
  expect(suspects.map(({ item, families }) => [item, families])).toEqual([
    ["card5", 3],
    ["card2", 3],
    ["card1", 1],
  ]);
});

test("a convention is reported apart, and hides no slip in its field", async () => {
  const truth = `file,pages\n${lines(10, (n) => `card${n},${n === 10 ? "65 S." : 20 + n}`)}`;
  const read = (n) => ({ pages: n === 10 ? "56 S." : `${20 + n} S.` });
  const result = await (await audited({ cards: 10, fields: { pages: "text" }, truth, read })).audit();
  expect(cells(result)).toEqual([["card10", "pages", "65 S.", "56 S."]]);
  expect(result.systematic).toMatchObject([
    { field: "pages", patterns: [{ description: 'the models add "S."', cases: 9 }] },
  ]);
});

test("rows are paired first, and all suggestions together restore them, keeping the user's notes", async () => {
  const people = ["Anna", "Berta", "Clara", "Dora"].map((name, at) => ({ name, born: 1850 + at }));
  const right = { people, tags: ["red", "blue"] };
  const [anna, , clara, dora] = people;
  const slipped = {
    people: [{ name: "Nobody", born: 1 }, anna, { ...clara, born: 1825, note: "faint" }, dora],
    tags: ["red", "bleu"],
  };
  const { audit, text } = await audited({
    cards: 3,
    fields: {
      people: { type: "rows", fields: { name: "text", born: "number" } },
      tags: { type: "list", of: "text" },
    },
    benchmark: { truth: "truth" },
    files: {
      "benchmarks/cards/truth/card1.json": slipped,
      "benchmarks/cards/truth/card2.json": { ...right, people: people.slice(1, 3) },
      "benchmarks/cards/truth/card3.json": {
        ...right,
        people: [{ name: "X", born: 1 }, ...people, { name: "Y", born: 2 }],
      },
    },
    read: (_, model) => (model === "gamma" ? { ...right, people: people.toReversed() } : right),
  });
  const found = await audit();
  expect(cells(found)).toContainEqual(["card1", "people[2].born", 1825, 1852]);
  expect(cells(found)).toContainEqual(["card1", "tags[1]", "bleu", "blue"]);
  await audit({ accept: found.suspects.map(({ id }) => id) });
  expect((await audit()).suspects).toEqual([]);
  expect(JSON.parse(text("truth/card1.json")).people).toContainEqual({ ...clara, note: "faint" });
  for (const item of ["card2", "card3"]) expect(JSON.parse(text(`truth/${item}.json`))).toEqual(right);
});

test("a transcription is audited word by word, though no model has all of it right", async () => {
  const page =
    "The ferry left the harbour at noon,\nand came back with forty barrels of salt\nbefore the storm.";
  const own = { alpha: ["ferry", "terry"], beta: ["noon", "moon"], gamma: ["storm", "store"] };
  const { audit, text } = await audited({
    cards: 1,
    fields: { text: "transcription" },
    benchmark: { truth: "truth" },
    files: {
      "benchmarks/cards/truth/card1.txt": page
        .replace("forty", "fourty")
        .replace("came back", "came")
        .replace("of", "of of"),
    },
    read: (_, model) => ({ text: page.replace(...own[model]) }),
  });
  const { suspects } = await audit();
  expect(suspects).toMatchObject([{ suggested: page }]);
  await audit({ accept: [suspects[0].id] });
  expect(text("truth/card1.txt")).toBe(page);
});

test("accepting one member leaves the escapes of a JSON file as they are", async () => {
  const written = '{"author":{"name":"M\\u00fcller","born":1805}}';
  const { audit, text } = await audited({
    cards: 1,
    fields: { author: { type: "object", fields: { name: "text", born: "number" } } },
    benchmark: { truth: "truth" },
    files: { "benchmarks/cards/truth/card1.json": written },
    read: () => ({ author: { name: "Müller", born: 1850 } }),
  });
  await audit({ accept: (await audit()).suspects.map(({ id }) => id) });
  expect(text("truth/card1.json")).toBe(written.replace("1805", "1850"));
});

test("two good models against two poor ones that agree with the truth make no suspect", async () => {
  const { audit } = await audited({
    cards: 12,
    fields: { year: "number" },
    truth: `file;year\n${lines(12, (n) => `card${n};${n}`)}`,
    models: ["lab/alpha", "lab/beta", "lab/gamma", "lab/delta"],
    read(n, model) {
      const isGood = ["alpha", "beta"].includes(model);
      if (n === 1) return { year: isGood ? 99 : 1 };
      return { year: isGood ? n : model === "gamma" ? -1 : -2 };
    },
  });
  expect(cells(await audit())).toEqual([]);
  expect(cells(await audit({ models: ["lab/alpha", "lab/beta", "lab/gamma"] }))).toEqual([
    ["card1", "year", 1, 99],
  ]);
});
