import { z } from "zod";

/** One value, or a list of them. */
export function oneOrMore<T>(schema: z.ZodType<T>): z.ZodType<T[]> {
  return z.union([schema.transform((value) => [value]), z.array(schema)]);
}

/** Text, also where YAML has read it as a number. */
export const label = z.union([z.string().min(1), z.number().transform(String)]);

export const promptText = z.union([
  z.string(),
  z.strictObject({ file: z.string().describe("A text file, relative to the benchmark's folder.") }),
]);
export type PromptText = z.infer<typeof promptText>;

export const wording = z.union([
  ...promptText.options,
  z
    .record(z.string().regex(/^[a-z]{2,3}(?:[-_]\w{2,8})?$/), promptText)
    .refine((texts) => Object.keys(texts).length > 0, "give the prompt's text.")
    .describe("One wording for each language of the items, as in { en: ..., zh: ... }."),
]);
export type Wording = z.infer<typeof wording>;

export const shuffleOptions = z
  .union([z.boolean(), z.int().min(0)])
  .describe("Show a choice's options in a random order, as a control. A number is the seed.");

export const replyMode = z.enum(["json", "text"]).describe("With text, no schema is sent.");

const wanted = z.union([z.string(), z.number(), z.boolean()]);

export const whereDeclaration = z
  .record(z.string(), z.union([wanted, z.array(wanted)]))
  .describe("Only items whose variable, group or truth column has this value, or one of these.");
export type Where = z.infer<typeof whereDeclaration>;
