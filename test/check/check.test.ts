import { basename } from "node:path";
import { expect, test } from "vitest";
import { check, run } from "../../dist/index.js";
import { fixture, marked, pdfOf } from "../media/documents.ts";
import { cardProject, foliobench } from "../support/cli.ts";
import { writeFiles } from "../support/files.ts";

const jpeg = await marked().jpeg().toBuffer();
const at = (name) => `benchmarks/cards/${name}`;
const linesOf = ({ problems }) =>
  problems.map(
    ({ severity, file, line, message }) => `${severity} ${basename(file)}:${line ?? ""} ${message}`,
  );

test("every problem is reported at once, with its place, and nothing is sent", async () => {
  const { project, requests } = await cardProject({
    config: { models: ["lab/reader", "openai/gpt-5-mini", "nobody/x"] },
    benchmark: { prompt: "Read {{itme}} in {{language}}." },
    files: {
      [at("truth.csv")]: "file,n\ncard1,1\ncard2,many\ncrad3,3\n",
      [at("scans/card4.txt")]: "number 1",
      [at("scans/cut.jpg")]: jpeg.subarray(0, 200),
      [at("scans/locked.pdf")]: fixture("locked.pdf"),
    },
  });
  const { status, json } = await foliobench(project, "check", "--json");
  expect(status).toBe(2);
  expect(linesOf(json)).toEqual(
    expect.arrayContaining(
      [
        /^error truth.csv:3 .*"many"/,
        /^error truth.csv:4 .*Did you mean "card3"/,
        /^error cut.jpg: /,
        /^error locked.pdf: .*password/,
        /^error benchmark.yaml:3 .*itme/,
        /^error benchmark.yaml:3 .*language/,
        /^error foliobench.yaml:5 .*OPENAI_API_KEY/,
        /^error foliobench.yaml:6 .*nobody/,
        /^warning card1.txt: .*"card4"/,
        /^warning benchmark.yaml:2 there is no truth for 4 items/,
      ].map((pattern) => expect.stringMatching(pattern)),
    ),
  );
  expect(requests).toEqual([]);
});

test("warnings exit with 0, and the output ends with what is there and the next step", async () => {
  const { project } = await cardProject({
    config: { models: ["lab/gpt-oss-20b"] },
    benchmark: { fields: { n: "number", place: "text" } },
    files: { [at("scans/photo.jpg")]: jpeg, [at("truth.csv")]: "file,n,place\nphoto,1,\ncard1,1,Bern\n" },
  });
  const { status, stdout } = await foliobench(project, "check");
  expect(status).toBe(0);
  for (const text of ["does not take images", "price of lab/gpt-oss-20b is unknown", "1 blank (1 in place)"])
    expect(stdout).toContain(text);
  expect(stdout).toMatch(/cards: 5 items \(5 pages\), 2 labelled, 2 fields.*Next: foliobench run\n$/s);
});

test("check plans the requests that run then sends", async () => {
  const { project, requests } = await cardProject({
    config: { repeats: 2, prices: { "lab/reader": { input: 1, output: 1 } } },
  });
  expect(await check({ project })).toMatchObject({ ok: true, problems: [], estimate: { requests: 8 } });
  await run({ project });
  expect([requests.length, (await check({ project })).estimate.requests]).toEqual([8, 0]);
});

test("too many pages for a model are an error", async () => {
  const pages = Array.from({ length: 30 }, (_, page) => [at(`scans/book_p${page + 1}.jpg`), jpeg]);
  const { project } = await cardProject({
    config: { models: ["mistral/mistral-small-latest"] },
    files: { ...Object.fromEntries(pages), [at("truth.csv")]: "file,n\nbook,1\n" },
  });
  expect(linesOf(await check({ project })).join("\n")).toContain('item "book" needs 30 images');
});

test("a faulty benchmark file does not hide the other benchmarks", async () => {
  const { project } = await cardProject({ files: { "benchmarks/bad/benchmark.yaml": "feilds: {}" } });
  expect(await check({ project })).toMatchObject({ ok: false, benchmarks: [{ name: "cards" }] });
});

test("a submission needs a licence, credits, a README and truth for every document", async () => {
  const bare = await cardProject({ files: { [at("scans/more.txt")]: "more" } });
  const lines = linesOf(await check({ project: bare.project, submission: true })).filter((line) =>
    /^error/.test(line),
  );
  expect(lines.join("\n")).toMatch(/licence.*title.*description.*credited.*README.*missing for more/s);
  const { project } = await cardProject({
    benchmark: {
      title: "Cards",
      description: "Numbers",
      licence: "CC0-1.0",
      contributors: { annotator: "A" },
    },
    files: { [at("README.md")]: "# Cards" },
  });
  expect((await check({ project, submission: true })).ok).toBe(true);
});

test("pdf/text on pictures is an error, and among PDFs a warning", async () => {
  const setUp = {
    cards: 0,
    config: { models: [{ model: "lab/reader", ocr: "pdf/text" }] },
    files: { [at("truth.csv")]: "file,n\nphoto,1\nprint,2\n", [at("scans/photo.jpg")]: jpeg },
  };
  const { project } = await cardProject(setUp);
  const found = async () => linesOf(await check({ project })).filter((line) => line.includes("only PDFs"));
  expect(await found()).toEqual([expect.stringMatching(/^error .*1 item is a picture \(photo\)/)]);
  writeFiles(project, { [at("scans/print.pdf")]: pdfOf([{}]) });
  expect(await found()).toEqual([expect.stringMatching(/^warning /)]);
});
