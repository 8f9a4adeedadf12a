import { expect, test } from "vitest";
import { recommend, run } from "../../dist/index.js";
import { foliobench } from "../support/cli.ts";
import { always, bothFields, contest, firstFieldOnly, never, OUTAGE, withTwoFields } from "./support.ts";

const usd = { dear: 0.004 };

async function advised(...terms) {
  const { project } = await contest(...terms);
  await run({ project, yes: true });
  return { project, advise: (options) => recommend({ project, benchmark: "cards", ...options }) };
}

test("the margin or the minimum score says what is good enough", async () => {
  const { advise } = await advised(50, { dear: always, cheap: (card) => card % 5 > 0 }, { usd });
  expect(await advise()).toMatchObject({ best: "lab/dear", cheapest: "lab/dear", rivals: [] });
  expect(await advise({ margin: 0.4 })).toMatchObject({ best: "lab/dear", cheapest: "lab/cheap" });
  expect(await advise({ minScore: 0.6 })).toMatchObject({ cheapest: "lab/cheap", margin: null });
  expect(await advise({ minScore: 0.75 })).toMatchObject({ cheapest: "lab/dear", promising: "lab/cheap" });
  await expect(advise({ minScore: 90 })).rejects.toThrow(/write 0.9/);
});

test("not shown to be worse on five items is not as good", async () => {
  const { project, advise } = await advised(5, { dear: always, cheap: (card) => card > 1 }, { usd });
  const { options, cheapest, rivals } = await advise({ margin: 0.3 });
  expect([cheapest, rivals]).toEqual(["lab/dear", ["lab/cheap"]]);
  expect(options.find(({ id }) => id === "lab/cheap").goodEnough).toBe("unclear");
  const { stdout } = await foliobench(project, "recommend", "cards", "--margin", "0.3");
  expect(stdout).toMatch(/lab\/cheap.*looks good enough, but 5 documents cannot show that/);
});

test("each field gets its own choice", async () => {
  const { advise } = await advised(
    40,
    { dear: bothFields, cheap: firstFieldOnly },
    { usd, ...withTwoFields(40) },
  );
  expect(await advise({ margin: 0.1 })).toMatchObject({
    fields: { n: { cheapest: "lab/cheap" }, twice: { cheapest: "lab/dear" } },
  });
});

test("cost is projected to the collection, and an unknown cost is never the cheapest", async () => {
  const { project } = await advised(
    40,
    { dear: always, unpriced: always },
    { usd: { ...usd, unpriced: null } },
  );
  const { json } = await foliobench(project, "recommend", "cards", "--collection", "40,000", "--json");
  const singles = json.options.filter(({ kind }) => kind === "single");
  expect(json.cheapest).toBe("lab/dear");
  expect(singles).toMatchObject([
    {
      contenders: ["lab/dear"],
      score: 1,
      collection: { costUsd: expect.closeTo(160), seconds: expect.any(Number) },
    },
    { costPerItemUsd: null, collection: { costUsd: null } },
  ]);
});

test.each([
  ["one item", 1, { a: always, b: never }, "One document cannot tell contenders apart"],
  ["one contender", 5, { a: always }, "only contender"],
])("advice on %s says so", async (_, cards, readers, words) => {
  const { stdout } = await foliobench((await advised(cards, readers)).project, "recommend", "cards");
  expect(stdout).toContain(words);
  expect(stdout).not.toMatch(/NaN|Infinity|undefined|null/);
});

test("a leader of unknown cost is still recommended, and a contender with few answers is not called its rival", async () => {
  const readers = { unpriced: always, weak: (card) => card % 2 === 0, patchy: (card) => card > 2 && OUTAGE };
  const { project } = await contest(30, readers, { usd: { unpriced: null } });
  await run({ project, yes: true, concurrency: 1 });
  const { stdout } = await foliobench(project, "recommend", "cards");
  expect(stdout).toMatch(
    /too few items to tell about lab\/patchy.*Use lab\/unpriced.*known cost is lab\/weak/s,
  );
  expect(stdout).not.toContain("not shown to be better");
});

test("an option that the advice names has its row, however far down it is", async () => {
  const readers = Object.fromEntries([..."abcdefgh"].map((name) => [name, always]));
  const { project } = await advised(6, { ...readers, y: never, z: (card) => card > 1 }, { usd: { z: null } });
  const { stdout } = await foliobench(project, "recommend", "cards", "--no-search");
  expect(stdout).toContain("That leaves out lab/z.");
  expect(stdout).toMatch(/^lab\/z +0\.833/m);
  expect(stdout).toContain("... and 1 more;");
});
