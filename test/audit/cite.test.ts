import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cite, run } from "../../src/index.ts";
import { foliobench } from "../support/cli.ts";
import { completion } from "../support/servers.ts";
import { panel } from "./panel.ts";

const fields = { n: "number" };

test("the record says what was asked and returned, and holds no key, address or folder", async () => {
  const { project, url, text } = await panel({
    fields,
    models: [
      {
        model: "lab/alpha",
        temperature: 0.2,
        options: { api_key: "open-sesame", lora: "/srv/private/x.bin" },
      },
    ],
    benchmark: { prompt: { file: "prompt.txt" }, source: "The town archive", licence: "CC0" },
    files: { ".env": "LAB_API_KEY=sk-made-up-1234567890", "benchmarks/cards/prompt.txt": "Read {{item}}." },
    read: (n) => ({
      body: { ...completion({ n: n === 1 ? 0 : n }).body, model: "/srv/private/alpha-q4.gguf" },
    }),
  });
  expect((await foliobench(project, "cite")).status).toBe(2);
  const [ranked] = (await run({ project })).benchmarks[0].contenders;
  const { stdout } = await foliobench(project, "cite", "cards", "--out", "record.json");
  const written = readFileSync(join(project, "record.json"), "utf8");
  for (const secret of ["sk-made-up", "open-sesame", "/srv", project, url])
    expect(written + stdout).not.toContain(secret);
  expect(JSON.parse(written).benchmarks[0]).toMatchObject({
    paragraph: stdout.trim(),
    prompts: [{ prompt: "Read {{item}}." }],
    contenders: [
      {
        ...{ score: ranked.score, low: ranked.low, high: ranked.high, prompt: 0 },
        models: [
          { asked: "lab/alpha", returned: ["alpha-q4.gguf"], settings: { temperature: 0.2 }, replies: 6 },
        ],
      },
    ],
  });
  expect(stdout).toMatch(/foliobench \d.*town archive.*served as alpha-q4\.gguf, temperature 0\.2.*0\.833/);

  const truth = text("truth.csv");
  const refused = await foliobench(project, "cite", "--out", "benchmarks/cards/truth.csv");
  expect([refused.status, text("truth.csv")]).toEqual([2, truth]);
});

test("the hashes follow the content, and not how or where it is saved", async () => {
  const { project, path, text } = await panel({ fields, read: (n) => ({ n }) });
  await run({ project });
  const hashes = async () => {
    const [{ data, truth }] = (await cite({ project })).record.benchmarks;
    return [data.sha256, truth.sha256];
  };
  const [data, truth] = await hashes();
  writeFileSync(path("truth.csv"), text("truth.csv").replaceAll(",", ";").replaceAll("\n", "\r\n"));
  expect(await hashes()).toEqual([data, truth]);
  writeFileSync(path("truth.csv"), text("truth.csv").replace("card1;1", "card1;7"));
  expect(await hashes()).toEqual([data, expect.not.stringContaining(truth)]);
  writeFileSync(path("scans/card2.txt"), "number 2, rescanned");
  expect((await hashes())[0]).not.toBe(data);
});

test("an earlier record is replaced, unless it has been edited", async () => {
  const { project } = await panel({ fields, read: (n) => ({ n }) });
  await run({ project });
  const out = join(project, "record.json");
  await cite({ project, out });
  const { record } = await cite({ project, out });
  const edited = JSON.stringify({ ...record, sampling: "Every tenth card." });
  writeFileSync(out, edited);
  await expect(cite({ project, out })).rejects.toThrow("has been edited");
  expect(readFileSync(out, "utf8")).toBe(edited);
});
