import { expect, test } from "vitest";
import { comparisonLines } from "../../dist/cli/views/comparison.js";
import { compare, run } from "../../dist/index.js";
import { foliobench } from "../support/cli.ts";
import { always, bothFields, contest, firstFieldOnly, never, OUTAGE, withTwoFields } from "./support.ts";

async function compared(cards, readers, options) {
  const { project } = await contest(cards, readers, options);
  await run({ project });
  const [a, b] = Object.keys(readers);
  return { project, ...(await compare({ project, a, b })).comparisons[0] };
}

test("a comparison names the difference, where it lies and what it costs, and ends in a sentence", async () => {
  const readers = { dear: bothFields, cheap: (card) => (card % 4 ? firstFieldOnly : bothFields)(card) };
  const { project, ...found } = await compared(24, readers, { usd: { dear: 0.01 }, ...withTwoFields(24) });
  expect(found).toMatchObject({
    verdict: "better",
    difference: 0.375,
    wins: 18,
    losses: 0,
    ties: 6,
    costRatio: expect.closeTo(10),
    fields: [
      { field: "twice", difference: 0.75 },
      { field: "n", difference: 0 },
    ],
  });
  expect(found.differingItems).toHaveLength(18);
  const { status, stdout } = await foliobench(project, "compare", "cheap", "dear", "cards");
  expect(status).toBe(0);
  expect(stdout).toMatch(/A minus B: -0\.375 \(95% interval -0\.\d+ to -0\.\d+, p < 0\.001\)/);
  expect(stdout.trim().split("\n").at(-1)).toBe(
    "lab/cheap is worse than lab/dear, by 0.375, and costs 10% as much.",
  );
});

test("an unclear difference says how many documents would settle it", async () => {
  const found = await compared(10, { a: (card) => card > 1, b: (card) => card < 8 });
  expect(found).toMatchObject({ verdict: "unclear", wins: 3, losses: 1, pValue: 0.625 });
  expect(found.documentsNeeded).toBe(79);
  expect(found.conclusion).toMatch(/10 documents cannot tell that from chance.*about 79 labelled documents/);
});

test.each([
  ["one-document", 1, { a: always, b: never }, "share only one document"],
  ["identical", 6, { a: always, b: always }, "score the same on all 6 shared items"],
  [
    "no-shared-items",
    4,
    { a: (card) => card < 3 || OUTAGE, b: (card) => card > 2 || OUTAGE },
    "no scored item in common",
  ],
])("%s is said in words, without NaN or an interval of no width", async (verdict, cards, readers, words) => {
  const found = await compared(cards, readers);
  expect(found.verdict).toBe(verdict);
  expect(found.low === null || found.low < found.high).toBe(true);
  const text = comparisonLines([found]).join("\n");
  expect(text).toContain(words);
  expect(text).not.toMatch(/NaN|Infinity|undefined|null/);
});

test("an outage is left out on both sides, and an unknown price gives no ratio", async () => {
  const found = await compared(
    8,
    { a: (card) => card > 2, b: (card) => card > 2 || OUTAGE },
    { usd: { b: null } },
  );
  expect(found).toMatchObject({ verdict: "identical", items: 6, a: { score: 1 }, costRatio: null });
});

test("a contender is compared with its earlier generation, on the items that were asked again", async () => {
  let isWell = true;
  const { project } = await contest(20, { a: () => isWell });
  await run({ project });
  await expect(compare({ project, a: "a" })).rejects.toThrow(/no earlier generation/);
  isWell = false;
  await run({ project, regenerate: true, limit: 12 });
  const drift = { a: { id: "lab/a@2" }, b: { id: "lab/a@1" }, verdict: "worse", difference: -1, items: 12 };
  expect((await compare({ project, a: "a" })).comparisons).toMatchObject([drift]);
  expect((await compare({ project, a: "a@2", b: "a@1" })).comparisons).toMatchObject([drift]);
  await expect(compare({ project, a: "a", b: "a@3" })).rejects.toThrow(/newest generation is 2/);
});

test("a name that is unknown, ambiguous or given twice is refused", async () => {
  const { project } = await contest(2, { "reader-one": always, "reader-two": always });
  await expect(compare({ project, a: "reader-one", b: "reeder-two" })).rejects.toThrow(
    /Did you mean.*reader-two/,
  );
  await expect(compare({ project, a: "reader", b: "reader-two" })).rejects.toThrow(/could mean/);
  await expect(compare({ project, a: "reader-one", b: "lab/reader-one" })).rejects.toThrow(/same contender/);
});
