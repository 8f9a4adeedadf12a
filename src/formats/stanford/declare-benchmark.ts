import type { Item } from "../../benchmark/item.ts";
import type { TruthSource } from "../../benchmark/truth/declaration.ts";
import { loadTruth, type Truth } from "../../benchmark/truth/load-truth.ts";
import type { Field, TruthOrigin } from "../../fields/field.ts";
import { alternativesIn } from "../../fields/loose-values.ts";
import { createScorer } from "../../scoring/scorer.ts";
import type { Json } from "../../support/json.ts";
import type { StanfordBenchmark } from "./inputs.ts";
import { type KnownField, knownField } from "./known-fields.ts";

/** Folders of the project, which all its benchmarks share. */
export const SCANS = "scans";
export const TYPED = "truth/typed";
export const TABLES = "truth/tables";

export interface Collection {
  root: string;
  /** One for each image of the index, whether or not its scan is there. */
  items: Item[];
}

function firstChoice(value: Json): Json {
  if (Array.isArray(value)) return value.map(firstChoice);
  const [first] = alternativesIn(value) ?? [];
  return first === undefined ? value : firstChoice(first);
}

const source = (path: string): TruthSource => ({ path, unmatched: "skip" });

function withOrigin(name: string, field: Field, { path, pattern }: Exclude<TruthOrigin, string>): Field {
  if (pattern !== undefined) return { ...field, from: { path, pattern } };
  return path === name ? field : { ...field, from: path };
}

/** A derivation is declared only if it gives every value of ground_truth.json, so that none is lost or changed. */
async function declareField(
  { root, items }: Collection,
  name: string,
  known: KnownField,
): Promise<{ field: Field; usesTables?: boolean }> {
  const truthOf = (field: Field, folders: string[]): Promise<Truth> =>
    loadTruth({
      folder: root,
      sources: folders.map(source),
      fields: { [name]: field },
      items,
      declaredAt: {},
    });
  let typed: { field: Field; values: Truth["values"] } | undefined;
  for (const origin of known.typed) {
    const field = withOrigin(name, known.field, origin);
    const { values } = await truthOf(field, [TYPED]);
    if (values.size > (typed?.values.size ?? 0)) typed = { field, values };
  }
  if (known.derived) {
    const field = withOrigin(name, known.field, known.derived);
    const usesTables = known.derived.path !== undefined;
    const { values, problems } = await truthOf(field, usesTables ? [TYPED, TABLES] : [TYPED]);
    const scorer = createScorer({ [name]: field });
    const agrees = [...(typed?.values ?? [])].every(([id, given]) => {
      const derived = values.get(id);
      const answer = { [name]: firstChoice(given[name] ?? null) };
      return derived !== undefined && scorer.score(scorer.prepare(derived), answer).score === 1;
    });
    const isSound = problems.every(({ severity }) => severity !== "error");
    if (values.size > 0 && agrees && isSound) return { field, usesTables };
  }
  return { field: typed?.field ?? { ...known.field, score: false } };
}

/** What a benchmark asks for, by type. One has only a scoring block to tell it. */
function askedIn({ name, schema, ground_truth }: StanfordBenchmark): Record<string, string> {
  const graded = Object.values(ground_truth ?? {}).map(({ output_field, type }) => [output_field, type]);
  return schema?.fields ?? Object.fromEntries(graded.length > 0 ? graded : [[name, "string"]]);
}

/** The content of its benchmark.yaml. The truth must be in the project already. */
export async function declareBenchmark(
  collection: Collection,
  benchmark: StanfordBenchmark,
): Promise<{ fields: Record<string, Field>; [key: string]: unknown }> {
  const asked = Object.entries(askedIn(benchmark));
  const graded = Object.values(benchmark.ground_truth ?? {});
  const fields: [string, Field][] = [];
  const folders = new Set([TYPED]);
  for (const [name, type] of asked) {
    const grading = graded.find(({ output_field }) => output_field === name);
    const { field, usesTables } = await declareField(
      collection,
      name,
      knownField(name, type, grading?.gt_field),
    );
    fields.push([name, asked.length > 1 && grading ? { ...field, weight: grading.weight } : field]);
    if (usesTables) folders.add(TABLES);
  }
  return {
    description: benchmark.task_description,
    source: "Imported from LLM_benchmarks, by the DARC team of Stanford Graduate School of Business.",
    documents: `../../${SCANS}`,
    pages: 1,
    dpi: 300,
    grey: true,
    truth: [...folders].map((folder) => source(`../../${folder}`)),
    system: benchmark.system_prompt || undefined,
    prompt: benchmark.user_prompt,
    fields: Object.fromEntries(fields),
    published: `stanford/${benchmark.name}`,
  };
}
