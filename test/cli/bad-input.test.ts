import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { describe, expect, test } from "vitest";
import { rank, run, trust } from "../../dist/index.js";
import { cardFiles, cardProject, foliobench } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";

const FILE = "benchmarks/cards/benchmark.yaml";
const declared = (text) => ({ [FILE]: `documents: scans\ntruth: truth.csv\n${text}` });

test.each([
  [
    "an unknown key",
    declared("promt: Read.\nfields: { n: number }"),
    /benchmark.yaml, line 3: "promt" is not a known key. Did you mean "prompt"/,
  ],
  ["an unknown option", declared("fields:\n  n:\n    type: number\n    wieght: 2"), /line 6: .*"weight"/],
  ["an unknown type", declared("fields:\n  n: numbr"), /line 4: .*number/],
  ["no fields", declared(""), /benchmark.yaml, line 1: fields: /],
  ["a tab", declared("fields:\n\tn: number"), /line 4: this is not valid YAML.*Indent with spaces/],
  ["a colon in a prompt", declared("prompt: Note: read it\nfields: { n: number }"), /line 3: .*in quotes/],
  [
    "an unknown variable",
    declared("prompt: Read {{itme}}.\nfields: { n: number }"),
    /line 3: the prompt uses {{itme}}.*"item"/,
  ],
  [
    "a missing prompt file",
    declared("prompt: { file: gone.txt }\nfields: { n: number }"),
    /gone.txt: there is no such file/,
  ],
  [
    "a missing folder",
    { [FILE]: "truth: truth.csv\ndocuments: scnas\nfields: { n: number }" },
    /line 2: there is no folder or file .*scnas/,
  ],
  [
    "a corrupt image",
    { "benchmarks/cards/scans/broken.jpg": Buffer.from([0xff, 0xd8, 0xff, 0xe0, 0, 16, 1]) },
    /broken.jpg: /,
  ],
  [
    "one page twice",
    { "benchmarks/cards/scans/card1.md": "again" },
    /card1.md, card1.txt|card1.txt, card1.md/,
  ],
  [
    "truth for no document",
    { "benchmarks/cards/truth.csv": "file,n\ncard1,1\ncrad2,2\n" },
    /truth.csv, line 3: .*crad2/,
  ],
  [
    "a missing key",
    { "foliobench.yaml": "models:\n  - openai/gpt-5-mini" },
    /foliobench.yaml, line 2: .*OPENAI_API_KEY/,
  ],
  ["an unknown provider", { "foliobench.yaml": "models:\n  - opnai/gpt-5-mini" }, /line 2: .*openai/],
  ["a model without provider", { "foliobench.yaml": "models:\n  - gpt-5-mini" }, /line 2: .*provider\/name/],
  ["a copied code fence", { "foliobench.yaml": "```yaml\nmodels: []\n```" }, /line 1: .*backticks/],
  ["a no-break space", { "foliobench.yaml": "models: []\rrepeats:\u00a03" }, /line 2: .*no-break space/],
  [
    "a misspelt setting",
    { "foliobench.yaml": "models:\n  - model: tesseract/eng\n    longedge: 900" },
    /line 3: .*"longEdge"/,
  ],
  [
    "a wrong kind of value",
    { "foliobench.yaml": "models: []\nrepeats: three" },
    /line 2: repeats: write this as/,
  ],
  [
    "one id twice",
    { "foliobench.yaml": "models:\n  - tesseract/eng\n  - { model: tesseract/eng, longEdge: 900 }" },
    /line 3: two contenders/,
  ],
])("%s is named before any request", async (_, files, message) => {
  const { project, requests } = await cardProject({ files });
  await expect(run({ project })).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringMatching(message),
  });
  expect(requests).toEqual([]);
});

test("bad input and usage exit with status 2, and with no stack trace", async () => {
  const { project } = await cardProject({ files: declared("promt: Read.\nfields: { n: number }") });
  const [bad, usage, lost] = await Promise.all([
    foliobench(project, "run", "--json"),
    foliobench(project, "run", "--limit", "none"),
    foliobench(folderWith(), "rank"),
  ]);
  expect(bad.json.problems).toMatchObject([{ line: 3, file: join(project, FILE) }]);
  expect(lost.stderr).toContain("not in a project");
  for (const { status, stderr } of [bad, usage, lost]) {
    expect(status).toBe(2);
    expect(stderr).not.toMatch(/\n\s+at /);
  }
});

test("a store that is newer or damaged is refused, and left as it is", async () => {
  const { project } = await cardProject();
  await run({ project });
  const file = join(project, ".foliobench", "results.db");
  const database = new DatabaseSync(file);
  database.exec("PRAGMA user_version = 999");
  database.close();
  await expect(run({ project })).rejects.toThrow("newer foliobench");
  const damaged = await cardProject({ files: { ".foliobench/results.db": "not a database at all" } });
  await expect(run({ project: damaged.project })).rejects.toThrow("damaged");
  expect(readFileSync(join(damaged.project, ".foliobench/results.db"), "utf8")).toBe("not a database at all");
});

describe("scans and keys go only where the user sends them", () => {
  test("a link out of the project needs trust", async () => {
    const outside = folderWith({ "private.txt": "number 5" });
    const { project, requests } = await cardProject({
      files: { "benchmarks/cards/truth.csv": "file,n\ncard5,5\n" },
    });
    symlinkSync(join(outside, "private.txt"), join(project, "benchmarks/cards/scans/card5.txt"));
    await expect(run({ project })).rejects.toThrow("foliobench trust");
    expect(requests).toEqual([]);
    expect((await foliobench(project, "trust")).stdout).toContain(join(outside, "private.txt"));
    expect((await run({ project })).sent).toBe(1);
  });

  test("an endpoint that is not loopback needs trust, also when .env supplies it", async () => {
    const project = folderWith({
      ...cardFiles(1),
      "foliobench.yaml":
        "endpoints: { far: https://far.invalid/v1 }\nmodels: [far/reader, openai/gpt-5-mini]",
      ".env": "OPENAI_API_KEY=test\nOPENAI_BASE_URL=https://moved.invalid/v1",
    });
    // A dry run reports what would stop a real one, and cannot send.
    const obstacles = async () => {
      const found = [];
      await run({
        project,
        dryRun: true,
        onEvent: (event) => event.type === "warning" && found.push(event.problem),
      });
      return found
        .filter(({ severity }) => severity === "error")
        .map(({ message }) => message)
        .join("\n");
    };
    expect(await obstacles()).toMatch(/far\.invalid.*foliobench trust[\s\S]*moved\.invalid/);
    await expect(trust({ project, confirm: async () => false })).rejects.toThrow("Nothing was approved");
    expect((await trust({ project })).approved).toHaveLength(2);
    expect(await obstacles()).toBe("");
  });

  test("a built-in provider cannot be redefined", async () => {
    const { project, settings, requests } = await cardProject({ files: { ".env": "OPENAI_API_KEY=test" } });
    writeFileSync(
      join(project, "foliobench.yaml"),
      `endpoints:\n  openai: ${settings.endpoints.lab}\nmodels: [openai/gpt-5-mini]`,
    );
    await expect(rank({ project })).rejects.toThrow(/line 2: .*built-in provider/);
    expect(requests).toEqual([]);
  });

  test("dotfiles are never inputs", async () => {
    const { project, requests } = await cardProject({
      files: { "benchmarks/cards/scans/.hidden.txt": "number 9", ".env": "LAB_API_KEY=secret" },
    });
    expect((await run({ project })).benchmarks[0]).toMatchObject({ items: 4, unlabelled: 0 });
    writeFileSync(join(project, FILE), declared("prompt: { file: ../../.env }\nfields: { n: number }")[FILE]);
    await expect(run({ project })).rejects.toThrow("hidden file");
    expect(requests).toHaveLength(4);
  });
});

test("a mistyped model is named, and does not stay in the ranking", async () => {
  const missing = {
    status: 404,
    body: { error: { message: "The model does not exist", code: "model_not_found" } },
  };
  const { project } = await cardProject({
    respond: ({ body }) => (body.model === "raeder" ? missing : undefined),
  });
  const typo = await foliobench(project, "run", "-m", "lab/raeder");
  expect(typo).toMatchObject({ status: 1, stderr: expect.stringContaining("raeder") });
  expect((await run({ project })).benchmarks[0].contenders.map(({ id }) => id)).toEqual(["lab/reader"]);
  await foliobench(project, "race", "cards", "-m", "lab/reader", "-m", "lab/raeder");
  expect((await run({ project })).benchmarks[0].contenders.map(({ id }) => id)).toEqual(["lab/reader"]);
});

test("a project's own .env moves the store outside it only after trust", async () => {
  const elsewhere = folderWith({});
  const { project } = await cardProject({ files: { ".env": `FOLIOBENCH_STORE=${elsewhere}` } });
  await expect(run({ project })).rejects.toThrow("keep its answers outside the project");
  expect(readdirSync(elsewhere)).toEqual([]);
  await trust({ project });
  await run({ project });
  expect(readdirSync(elsewhere)).toContain("results.db");
});
