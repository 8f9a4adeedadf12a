import { z } from "zod";
import { listedContender } from "./combination.ts";
import { contenderKeys, readerDeclaration } from "./contender.ts";
import { label, oneOrMore } from "./shared-declarations.ts";

export const MOST_REPEATS = 1000;

const endpointName = z
  .string()
  .regex(/^[a-z][\w-]*$/i, "name an endpoint with letters, digits, - and _, such as lab.");

const endpointUrl = z.string().refine((text) => {
  const url = URL.parse(text);
  return url !== null && /^https?:$/.test(url.protocol) && !url.username && !url.password && !url.search;
}, "write an address such as http://127.0.0.1:8000/v1, with no password or key in it. A key goes in .env.");

const usd = z.number().min(0);
const price = z
  .strictObject({
    input: usd.optional().describe("USD per million input tokens."),
    output: usd.optional().describe("USD per million output tokens, reasoning included."),
    cachedInput: usd.optional().describe("USD per million input tokens read from the provider's cache."),
    cacheWrite: usd.optional().describe("USD per million input tokens written to the provider's cache."),
    page: usd.optional().describe("USD per page, for OCR services."),
    date: z.iso.date("write the date as 2025-10-01.").optional().describe("The day from which it applies."),
  })
  .refine(
    ({ input, output, page }) =>
      (input === undefined) === (output === undefined) && (input ?? page) !== undefined,
    "give both input and output (USD per million tokens), or page (USD per page).",
  );
export const priceOverride = z.union([price, z.array(price).min(1)]);
export type PriceOverride = z.infer<typeof priceOverride>;

const test = z.strictObject({
  benchmark: label,
  ...contenderKeys,
  retired: z.boolean().optional().describe("Kept for the record, and never run."),
});

const slurmWord = label.pipe(z.string().regex(/^[\w.,:/@+-]+$/, "write one word, as sbatch takes it."));

const slurm = z.strictObject({
  partition: slurmWord.optional(),
  account: slurmWord.optional(),
  qos: slurmWord.optional(),
  time: slurmWord.default("2:00:00").describe("The limit for each shard, as sbatch takes it."),
  memory: slurmWord.optional().describe("For each shard, such as 2G."),
  cpus: z.int().min(1).optional().describe("For each shard. Only Tesseract and PDFs need more than one."),
  modules: oneOrMore(slurmWord).default([]).describe("Loaded with module load."),
  arraySize: z.int().min(1).max(10_000).default(4).describe("How many shards the work is split into."),
  maxRunning: z.int().min(1).optional().describe("How many of them may run at once."),
});
export type SlurmSettings = z.infer<typeof slurm>;

/** `foliobench.yaml` */
export const projectFile = z.strictObject({
  endpoints: z
    .record(endpointName, endpointUrl)
    .default({})
    .describe("Your OpenAI-compatible servers. The key of lab, if it needs one, is LAB_API_KEY."),
  models: z.array(listedContender).default([]).describe("The contenders."),
  prices: z
    .record(z.string(), priceOverride)
    .default({})
    .describe("Prices by model, in place of the built-in ones."),
  repeats: z.int().min(1).max(MOST_REPEATS).default(1).describe("How often each item is asked."),
  judge: readerDeclaration.optional().describe("The model that marks judged fields and unclear choices."),
  tests: z.record(z.string(), test).default({}).describe("Named configurations, for run --test."),
  slurm: slurm.prefault({}).describe("For run --slurm and extract --slurm."),
  mongodb: z
    .strictObject({ push: z.boolean().default(false).describe("Copy answers there as they arrive.") })
    .prefault({})
    .describe("Your team's database. Its address is MONGODB_URI, in .env."),
});
export type ProjectFile = z.infer<typeof projectFile>;
