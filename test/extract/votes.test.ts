import { expect, test } from "vitest";
import { run } from "../../dist/index.js";
import { cardProject, numberIn } from "../support/cli.ts";
import { completion } from "../support/servers.ts";
import { boxOf, csvIn, extractIn, withFields } from "./support.ts";

const models = [
  { id: "trio", vote: ["lab/a", "lab/b", "lab/c"] },
  // biome-ignore lint/suspicious/noThenProperty: a key of foliobench.yaml
  { id: "thrifty", cascade: ["lab/a", "lab/b"], then: "lab/c" },
];

/** `replies` are by model and card, as in `a7`. The others are right. */
function projectWith(replies, setUp) {
  const respond = (request) => replies[request.body.model + numberIn(request)];
  return cardProject({ config: { models }, respond, ...setUp });
}

const review = (project, name) =>
  csvIn(project).map((row) => [row[name], row[`${name} (agreement)`], row[`${name} (flag)`]]);

test("a vote flags what its members differ on, or cannot confirm, and is measured by the same rule", async () => {
  const [wrong, prose] = [completion({ n: 0 }), completion("A card.")];
  const cut = completion('{"n": 14, "', { finish: "length" });
  const { project } = await projectWith(
    {
      ...{ a1: wrong, b1: wrong, a2: wrong, b2: wrong, c2: wrong },
      ...{ a12: wrong, a13: prose, b13: prose, a14: cut, b14: cut, c14: cut },
      c15: { status: 400, body: { error: { message: "No." } } },
    },
    { files: boxOf(11, 12, 13, 14, 15) },
  );
  await run({ project, models: ["trio"] });
  const { measured } = await extractIn(project, { model: "trio" });
  expect(review(project, "n")).toEqual([
    ["11", "1", ""],
    ["12", "0.67", "models differ"],
    ["13", "0.33", "unconfirmed"],
    ["14", "1", "cut off"],
    ["", "", "failed"],
  ]);
  expect(measured).toMatchObject({ errors: 2, caught: { value: 0.5 }, unflaggedErrors: { value: 1 / 3 } });
  await expect(extractIn(project, { model: "trio", repeats: 2 })).rejects.toThrow("Leave out --repeats");
});

test("a cascade asks its last member only where the others differ", async () => {
  const { project, requests } = await projectWith({ a12: completion({ n: 0 }) }, { files: boxOf(11, 12) });
  await extractIn(project, { model: "thrifty" });
  expect(requests.filter(({ body }) => body.model === "c").map(numberIn)).toEqual([12]);
  expect(review(project, "n")).toEqual([
    ["11", "1", ""],
    ["12", "0.67", "models differ"],
  ]);
});

test("a list is flagged if a member of it is in doubt, or was outvoted", async () => {
  const tagged = (...tags) => completion({ n: 1, tags });
  const [both, one] = [tagged("x", "y"), tagged("x")];
  const { project } = await projectWith(
    {
      a11: both,
      b11: both,
      c11: tagged("y", "x"),
      a12: both,
      b12: one,
      c12: one,
      a13: both,
      b13: both,
      c13: one,
    },
    { files: boxOf(11, 12, 13), benchmark: withFields({ tags: { type: "list", of: "text" } }) },
  );
  await extractIn(project, { model: "trio" });
  expect(review(project, "tags")).toEqual([
    ["x | y", "1", ""],
    ["x", "0.67", "models differ"],
    ["x | y", "0.67", "models differ"],
  ]);
});

test("a cascade's estimate goes by how often it went on, and its high end by every item", async () => {
  const prices = Object.fromEntries(
    ["a", "b", "c"].map((name) => [`lab/${name}`, { input: 100, output: 0 }]),
  );
  const wrong = completion({ n: 0 });
  const { project } = await projectWith(
    { a1: wrong, a2: wrong },
    { cards: 8, config: { models, prices }, files: boxOf(...Array.from({ length: 20 }, (_, at) => 11 + at)) },
  );
  // The last member has not been asked, which must not hide the items that need it.
  await run({ project, models: ["lab/a", "lab/b"] });
  const [first, , last] = (await extractIn(project, { model: "thrifty", dryRun: true })).estimate.parts;
  expect([first.likelyRequests, last.likelyRequests, last.requests]).toEqual([20, 5, 20]);
  await run({ project });
  const { parts } = (await extractIn(project, { model: "thrifty", dryRun: true })).estimate;
  expect(parts[2].lowUsd).toBeLessThan(parts[0].lowUsd / 4);
  expect(parts[2].highUsd).toBeGreaterThanOrEqual(parts[0].highUsd);
});
