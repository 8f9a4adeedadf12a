import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { BENCHMARK_FILE } from "../benchmark/project.ts";
import { approve, isWithin, type Permission } from "../benchmark/trust.ts";
import type { TruthSource } from "../benchmark/truth/declaration.ts";
import { loadTruth } from "../benchmark/truth/load-truth.ts";
import type { Fields } from "../fields/field.ts";
import { openMedia } from "../media/media.ts";
import { sum } from "../support/collections.ts";
import type { Json } from "../support/json.ts";
import { InputError, type Problem } from "../support/problems.ts";
import { listed } from "../support/words.ts";
import { ensureProject, writeNew } from "./authoring/project-files.ts";
import { addModels } from "./init/add-models.ts";
import { benchmarkYaml, blankSheet, readme } from "./init/benchmark-texts.ts";
import { type ChosenFields, chooseFields, declaredFields, fieldChoices } from "./init/choose-fields.ts";
import { draftPrompt, isPlainText } from "./init/draft-prompt.ts";
import type { FieldChoice, InitOptions } from "./init/options.ts";
import { recordsOf } from "./init/records.ts";
import { siteOf } from "./init/site.ts";
import { pathFrom, type Site, type Survey, survey } from "./init/survey.ts";

export type { FieldChoice, InitOptions };

export interface InitResult extends ChosenFields {
  name: string;
  project: string;
  /** What one request is about. */
  item: NonNullable<InitOptions["item"]>;
  items: number;
  pages: number;
  labelled: number;
  /** The heading of the column that names the documents. */
  itemColumn: string | null;
  /** For each field, how many items have a value, and one of these as it was read. */
  values: Record<string, { filled: number; example: Json }>;
  blank: "empty" | "unlabelled";
  prompt: string;
  /** The sheet to fill in, if there was no truth. */
  sheet: string | null;
  /** The project's contenders. Empty for a dry run. */
  models: string[];
  /** What was written in the benchmark's folder. */
  files: string[];
  /** What is wrong with the documents and the truth. */
  problems: Problem[];
}

const SHEET = "truth.csv";
const SCHEMA = new URL("../../schemas/benchmark.schema.json", import.meta.url);

async function understand(
  site: Site,
  { benchmark, gathered, sources }: Survey,
  options: InitOptions,
): Promise<{ result: InitResult; truth: TruthSource[] }> {
  const records = gathered && recordsOf(gathered);
  const chosen = records
    ? await chooseFields(records, options)
    : { fields: declaredFields(fieldChoices(options.fields)), leftOut: [], unfinished: [] };
  const { fields } = chosen;
  if (Object.keys(fields).length === 0) {
    const reasons = listed(chosen.leftOut.map(({ column, reason }) => `"${column}": ${reason}`));
    throw new InputError(
      `no column holds answers${reasons && ` (${reasons})`}. Fill some in, or name the columns with --fields.`,
      { file: site.truth },
    );
  }
  const blank = options.blank ?? (chosen.unfinished.length > 0 ? "unlabelled" : undefined);
  const truth = records ? sources.map((source) => ({ ...source, root: records.root })) : [{ path: SHEET }];
  const { folder, items, config, placeOf } = benchmark;
  const loaded =
    records && (await loadTruth({ folder, sources: truth, fields, items, blank, declaredAt: placeOf() }));
  const labelled = [...(loaded?.values.values() ?? [])];
  const values = Object.keys(fields).map((name) => {
    const filled = labelled.flatMap((one) =>
      Object.hasOwn(one, name) && one[name] !== null ? [one[name]] : [],
    );
    return [name, { filled: filled.length, example: filled[0] ?? null }];
  });
  const result: InitResult = {
    name: site.name,
    project: site.root,
    item: config.item,
    items: items.length,
    pages: sum(items.map(({ pages }) => pages.length)),
    labelled: labelled.length,
    itemColumn: records?.itemColumn ?? null,
    ...chosen,
    values: Object.fromEntries(values),
    blank: blank ?? "empty",
    prompt: options.prompt || draftPrompt(fields),
    sheet: records ? null : join(folder, SHEET),
    models: [],
    files: [],
    problems: [...benchmark.problems, ...(loaded?.problems ?? [])],
  };
  return { result, truth };
}

function yamlOf(site: Site, result: InitResult, sources: TruthSource[], options: InitOptions): string {
  const { title, shortTitle, description, tags, contributors, licence, source, metric, pages, system } =
    options;
  const truth = sources.map((one) => (Object.values(one).filter(Boolean).length === 1 ? one.path : one));
  const settings = {
    ...{ title: title ?? site.name, shortTitle, description, tags, contributors, licence, source, metric },
    documents: pathFrom(site, site.documents),
    item: result.item,
    pages,
    truth: truth.length === 1 ? truth[0] : truth,
    // Left unsaid, "check" goes on pointing out the blanks.
    blank: options.blank ?? (result.blank === "unlabelled" ? result.blank : undefined),
    prompt: result.prompt,
    system,
    reply: isPlainText(result.fields) ? "text" : undefined,
  };
  const schema = fileURLToPath(SCHEMA);
  return benchmarkYaml(
    settings,
    result.fields,
    isWithin(site.root, schema) ? pathFrom(site, schema) : SCHEMA.href,
  );
}

async function settle(site: Site, fields: Fields, options: InitOptions): Promise<string[]> {
  const root = ensureProject(site.root);
  const { models, permissions } = await addModels(root, fields, options);
  const outside = [site.documents, site.truth ?? root].filter((path) => !isWithin(root, path));
  const needed = [...permissions, ...outside.map((target): Permission => ({ kind: "path", target }))];
  if (needed.length > 0) await approve(root, needed);
  return models;
}

/** Makes a benchmark of a folder of documents and their truth, and a project if there is none. Overwrites nothing. */
export async function init(options: InitOptions): Promise<InitResult> {
  const site = siteOf(options);
  const media = openMedia(join(site.root, ".foliobench", "cache"));
  const surveyed = await survey(site, media, options).finally(media.close);
  const { result, truth } = await understand(site, surveyed, options);
  if (options.dryRun) return result;

  const { fields, items, sheet } = result;
  const models = await settle(site, fields, options);
  const texts: [string, string][] = [
    [join(site.folder, BENCHMARK_FILE), yamlOf(site, result, truth, options)],
    [join(site.folder, "README.md"), readme(site.name, options, fields, items)],
  ];
  if (sheet) texts.push([sheet, await blankSheet(surveyed.benchmark.items, fields)]);
  const files = texts.filter(([file, text]) => writeNew(file, text)).map(([file]) => file);
  return { ...result, models, files };
}
