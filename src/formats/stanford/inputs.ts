import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { parseJsonValue } from "../../benchmark/truth/json-file.ts";
import type { Json, JsonObject } from "../../support/json.ts";
import { InputError } from "../../support/problems.ts";
import { readText } from "../../support/text-file.ts";

/** The folder of a project that keeps a checkout's numbered lists, and the task ids. */
export const KEPT = "stanford";
export const REGISTRIES = ["models.json", "benchmarks.json", "image_index.json"] as const;

/** Anything else, such as "TBU", is an unknown price. */
const price = z.number().min(0).optional().catch(undefined);
const model = z.object({ model: z.string().min(1), input_cost: price, output_cost: price });

const plainName = z.string().regex(/^[^./\\][^/\\]*$/, "write a name with no folder in it");
const image = z.object({ png: plainName, csv: plainName.nullish() });

const gradedField = z.object({
  gt_field: z.string(),
  output_field: z.string(),
  type: z.enum(["raw_string", "extracted_string", "list"]),
  weight: z.number().min(0).default(1),
});
const fieldType = z.union([z.string(), z.object({ type: z.string() }).transform(({ type }) => type)]);
const benchmark = z.object({
  task_name: plainName.optional(),
  system_prompt: z.string().optional(),
  user_prompt: z.string(),
  task_description: z.string().optional(),
  schema: z.object({ fields: z.record(z.string(), fieldType) }).optional(),
  ground_truth: z.record(z.string(), gradedField).optional(),
});

export type GradedField = z.infer<typeof gradedField>;
type Numbered<T> = T & { id: string; name: string };
export type StanfordModel = Numbered<z.infer<typeof model>>;
export type StanfordImage = Numbered<z.infer<typeof image>>;
export type StanfordBenchmark = Numbered<z.infer<typeof benchmark>>;

export interface Inputs {
  models: StanfordModel[];
  benchmarks: StanfordBenchmark[];
  images: StanfordImage[];
}

export function readJsonFile(file: string): Json {
  return parseJsonValue(file, readText(file));
}

/** The entries of a file that is keyed by id. None if there is no such file. */
function entriesIn<T>(file: string, entry: z.ZodType<T>): [string, T][] {
  if (!existsSync(file)) return [];
  const { data, error } = z.record(plainName, entry).safeParse(readJsonFile(file));
  if (data) return Object.entries(data);
  const [{ path = [], message = "" } = {}] = error.issues;
  throw new InputError(
    `"${path.join(".")}" is not as Stanford's scripts write it (${message}). Correct it.`,
    {
      file,
    },
  );
}

export function readInputs(folder: string): Inputs {
  const [models, benchmarks, images] = REGISTRIES;
  return {
    models: entriesIn(join(folder, models), model).map(([id, one]) => ({ ...one, id, name: one.model })),
    // The earliest form is keyed by name.
    benchmarks: entriesIn(join(folder, benchmarks), benchmark).map(([key, one], at) => ({
      ...one,
      id: /^\d+$/.test(key) ? key : String(at),
      name: one.task_name ?? key,
    })),
    images: entriesIn(join(folder, images), image).map(([id, one]) => ({ ...one, id, name: one.png })),
  };
}

/** By image id. */
export function readGroundTruth(folder: string): Map<string, JsonObject> {
  return new Map(entriesIn(join(folder, "ground_truth.json"), z.record(z.string(), z.custom<Json>())));
}

/** The folder of inputs, given a checkout or that folder itself. */
export function inputsFolder(path: string): string | undefined {
  return [join(path, "inputs"), path].find((folder) =>
    ["benchmarks.json", "image_index.json"].every((name) => existsSync(join(folder, name))),
  );
}

export const itemOfImage = (imageName: string): string => imageName.replace(/\.png$/i, "").normalize("NFC");
export const imageOfItem = (item: string): string => `${item}.png`;
/** Every model of a checkout is asked through Stanford's gateway. */
export const modelOfName = (name: string): string => `stanford/${name}`;
export const nameOfModel = (id: string): string => id.replace(/^stanford\//, "");
