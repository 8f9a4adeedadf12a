import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { stringify } from "yaml";
import { check, race, rank, run, trust } from "../../dist/index.js";
import { cardProject, foliobench, numberIn } from "../support/cli.ts";
import { writeFiles } from "../support/files.ts";
import { describeIf } from "../support/needs.ts";
import { completion } from "../support/servers.ts";

const MANUAL = readFileSync(new URL("../../docs/own-scorer.md", import.meta.url), "utf8");
const example = (language) => new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``).exec(MANUAL)[1];

/** Of four cards, the first is read rightly, the second 2 years off, the third is blank, and the fourth missed. */
const YEARS = [1871, 1902, null, null];

async function scoredBy(scorer, code, { respond, config } = {}) {
  const files = Object.entries({
    ...code,
    "truth.csv": "file,year,n\ncard1,1871,1\ncard2,1900,2\ncard3,,3\ncard4,1950,4\n",
  });
  return cardProject({
    config,
    benchmark: { scorer, fields: { year: "number", n: "number" } },
    files: Object.fromEntries(files.map(([name, text]) => [`benchmarks/cards/${name}`, text])),
    respond: (request) => respond?.(request) ?? completion({ year: YEARS[numberIn(request) - 1] }),
  });
}

async function resultOf(...setting) {
  const { project } = await scoredBy(...setting);
  await trust({ project });
  return (await run({ project })).benchmarks[0].contenders[0];
}

test("the manual's TypeScript module runs once it is trusted, and again once a change is", async () => {
  const { project, requests } = await scoredBy("score.ts", {
    "score.ts": `import "./mark.ts";\n${example("ts")}`,
    "mark.ts":
      'import { writeFileSync } from "node:fs";\nenum File { Mark = "ran" }\nwriteFileSync(File.Mark, "");',
  });
  const refused = await foliobench(project, "run");
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringMatching(/score\.ts.*foliobench trust/) });
  expect((await check({ project })).ok).toBe(false);
  await trust({ project });
  expect([requests.length, existsSync(join(project, "benchmarks/cards/ran"))]).toEqual([0, false]);

  const { json } = await foliobench(project, "run", "--json");
  expect(json.benchmarks[0].contenders[0].score).toBeCloseTo((1 + 0.8 + 1 + 0) / 4);
  writeFiles(project, { "benchmarks/cards/mark.ts": "" });
  await expect(rank({ project })).rejects.toThrow(/foliobench trust/);
});

test("the manual's run scorer gives the contender's score, and the ranking shows its metrics", async () => {
  const { project } = await scoredBy("score.js", { "score.js": example("js") }, { config: { repeats: 2 } });
  await trust({ project });
  const [result] = (await run({ project })).benchmarks[0].contenders;
  expect(result).toMatchObject({ score: 2 / 5, metrics: { right: 1 } });
  expect((await foliobench(project, "rank")).stdout).toMatch(/Metrics +right\nlab\/reader +1\n/);
});

describeIf(spawnSync("python3", ["--version"]).status === 0, "python3")("a command", () => {
  test("the manual's Python program scores items and runs", async () => {
    const scorer = { command: ["python3", "score.py"], perRun: true };
    const respond = (request) => (numberIn(request) === 2 ? completion({ year: 1900 }) : undefined);
    expect((await resultOf(scorer, { "score.py": example("python") }, { respond })).score).toBe(1);
  });
});

test("a refusal scores 0, an outage is not scored, and what a module prints is no score", async () => {
  const code =
    'exports.scoreItem = async () => { console.log(\'{"id":3,"score":0}\'); return { score: 1, metrics: { seen: 2 } } };';
  const respond = (request) => [completion("I cannot."), { status: 400, body: {} }][numberIn(request) - 1];
  const result = await resultOf("score.cjs", { "score.cjs": code }, { respond });
  expect(result).toMatchObject({ score: 2 / 3, items: 3, failed: 1, metrics: { seen: 2 } });
});

test("a race asks for no run's score of the few items of a round", async () => {
  const code =
    "export const scoreItem = () => 1; export const scoreRun = ({ items }) => items.length === 40 ? 1 : NaN;";
  const { project } = await cardProject({
    cards: 40,
    config: { models: ["lab/a", "lab/b"] },
    benchmark: { scorer: "score.mjs" },
    files: { "benchmarks/cards/score.mjs": code },
  });
  await trust({ project });
  await run({ project });
  expect((await race({ project, benchmark: "cards", replay: true })).gridRequests).toBe(80);
});

const program = (body) => `
  for await (const line of (await import("node:readline")).createInterface({ input: process.stdin })) {
    const { id, answer } = JSON.parse(line);
    const say = (marks) => console.log(JSON.stringify({ id, ...marks }));
    ${body}
  }`;
const COMMAND = { command: [process.execPath, "score.mjs"] };

test("a scorer is handed no key", async () => {
  const secrets = {
    OPENAI_API_KEY: "hush1",
    AWS_SESSION_TOKEN: "hush2",
    MONGODB_URI: "mongodb://me:hush3@127.0.0.1",
  };
  for (const [name, value] of Object.entries({ ...secrets, COLOUR: "red" })) vi.stubEnv(name, value);
  const body =
    'say({ score: Number(process.env.COLOUR === "red" && !JSON.stringify(process.env).includes("hush")) });';
  const files = { "score.mjs": program(body), "../../.env": "LAB_API_KEY=hush4" };
  expect((await resultOf(COMMAND, files).finally(vi.unstubAllEnvs)).score).toBe(1);
});

test("a scorer that goes wrong on one answer stops the ranking, and the answer is named", async () => {
  const { project, requests } = await scoredBy(undefined, {});
  await run({ project });
  const module = (body) => [
    "score.mjs",
    `export function scoreItem({ answer }) {\nif (answer.year !== 1902) return 1;\n${body}\n}`,
  ];
  const command = (body) => [
    COMMAND,
    program(`if (answer.year !== 1902) say({ score: 1 }); else { ${body} }`),
  ];
  const faults = [
    [module("answer.year.trim();"), /failed: TypeError: .*trim is not a function\n.*score\.mjs:3/],
    [module("return 85;"), /gave 85 as the score, which must be a number from 0 to 1/],
    [module("return 0 / 0;"), /gave "NaN" as the score/],
    [module(""), /gave nothing as the score/],
    [module('return { score: 1, metrics: { off: "2" } };'), /gave "2" as the metric "off"/],
    [module('console.log("leaving"); process.exit(0);'), /ended \(exit status 0\).*leaving/s],
    [[{ module: "score.mjs", timeout: 3 }, module("for (;;);")[1]], /no score within 3 s/],
    [command("console.log(1); say({ score: 1 });"), /printed 1 where a line such as \{"id": \d, "score"/],
    [command(""), /printed \{"id":\d,"score":1\} where/],
    [command("say({ score: -0.1 });"), /gave -0.1 as the score/],
    [command('say({ error: "no such year" });'), /failed: no such year/],
  ];
  const declaration = {
    documents: "scans",
    truth: "truth.csv",
    prompt: "Read the card.",
    fields: { year: "number", n: "number" },
  };
  for (const [[scorer, code], message] of faults) {
    writeFiles(join(project, "benchmarks/cards"), {
      "benchmark.yaml": stringify({ ...declaration, scorer }),
      "score.mjs": code,
    });
    await trust({ project });
    const failure = await rank({ project }).catch((cause) => cause);
    expect(failure).toMatchObject({ name: "InputError", message: expect.stringMatching(message) });
    expect(failure.message).toContain("It was scoring the answer of lab/reader to card2.");
  }
  expect(requests).toHaveLength(4);
});

test.each([
  ["absent.ts", {}, /there is no file absent.ts/],
  ["score.py", { "score.py": "" }, /command: \[python3, score.py\]/],
  ["score.ts", { "score.ts": "export function scoreItem( {" }, /score\.ts:1/],
  ["score.mjs", { "score.mjs": "export default () => 1" }, /exports no scoreItem/],
  [
    "score.mjs",
    { "score.mjs": "export const scoreItem = ({ answer }) => answer.year.x" },
    /an empty answer to card1/,
  ],
  [{ command: ["no-such-program score.py"] }, {}, /there is no program "no-such-program score.py"/],
])("a scorer that cannot work is found before anything is sent: %j", async (scorer, code, message) => {
  const { project, requests } = await scoredBy(scorer, code);
  await expect(trust({ project }).then(() => run({ project }))).rejects.toThrow(message);
  expect(requests).toHaveLength(0);
});
