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

export const replyMode = z.enum(["json", "text"]).describe("With text, no schema is sent.");

const wanted = z.union([z.string(), z.number(), z.boolean()]);

export const whereDeclaration = z
  .record(z.string(), z.union([wanted, z.array(wanted)]))
  .describe("Only items whose variable, group or truth column has this value, or one of these.");
export type Where = z.infer<typeof whereDeclaration>;
