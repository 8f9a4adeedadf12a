import { join } from "node:path";
import type { AnswerRecord, ImportedRun } from "../../answers/answer.ts";
import { isCheckout, readCheckout } from "../../formats/rise/checkout/checkout.ts";
import { type RecordedRun, readResults } from "../../formats/rise/checkout/results.ts";
import { type Conversion, convertCheckout } from "../../formats/rise/convert/convert-checkout.ts";
import { idSuffix } from "../../formats/rise/published/scored-value.ts";
import { copyNew, extendProjectFile, writeNew } from "../authoring/project-files.ts";
import { withWorkspace } from "../workspace.ts";
import { type Imported, type ImportOptions, importedRecord } from "./importer.ts";

export const recognises = isCheckout;

function writeBenchmarks(root: string, { benchmarks }: Conversion): number {
  let written = 0;
  for (const { name, files, copies } of benchmarks) {
    const folder = join(root, "benchmarks", name);
    for (const [path, from] of copies) written += Number(copyNew(from, join(folder, path)));
    for (const [path, text] of files) written += Number(writeNew(join(folder, path), text));
  }
  return written;
}

function* recordsOf(runs: RecordedRun[], { tests, benchmarks }: Conversion): Iterable<AnswerRecord> {
  for (const { date, test, price, answers } of runs) {
    const entry = tests[test.id];
    if (!entry) continue;
    const { benchmark, model, prompt, where, reply } = entry;
    const variant = typeof prompt === "string" ? prompt : undefined;
    const run: ImportedRun = {
      source: "rise",
      benchmark,
      testId: test.id,
      date,
      model,
      variant,
      where,
      reply,
    };
    const renamed = benchmarks.find(({ name }) => name === benchmark)?.renamed;
    for (const { recorded, time, ...answer } of answers) {
      const item = renamed?.get(answer.item) ?? answer.item;
      const details = item === answer.item ? recorded : { ...recorded, item: answer.item };
      const record = importedRecord(run, { ...answer, item, at: time, rate: price && { ...price } }, details);
      yield { ...record, id: record.id + idSuffix(recorded) };
    }
  }
}

export async function importInto(root: string, { path }: ImportOptions): Promise<Imported> {
  const checkout = await readCheckout(path);
  const conversion = await convertCheckout(checkout);
  const { runs, problems } = await readResults(checkout);
  const files = writeBenchmarks(root, conversion);
  await extendProjectFile(root, { prices: conversion.prices, tests: conversion.tests });
  return withWorkspace({ project: root }, async (workspace) => ({
    benchmarks: conversion.benchmarks.map(({ name }) => name),
    files,
    answers: workspace.openForWriting().add(recordsOf(runs, conversion)),
    warnings: [...checkout.problems, ...conversion.problems, ...problems],
  }));
}
