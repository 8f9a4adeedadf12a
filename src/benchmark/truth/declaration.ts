import { z } from "zod";

const path = z.string().min(1).describe("A table, a JSON file, or a folder with a file for each item.");

const source = z.strictObject({
  path,
  root: z
    .string()
    .min(1)
    .optional()
    .describe("The key or dotted path under which each JSON record has its values."),
  sheet: z
    .union([z.string().min(1), z.number()])
    .optional()
    .describe("The sheet of a workbook, by name or counted from 1."),
  column: z.string().min(1).optional().describe("The column or key that names the documents."),
  blank: z
    .enum(["empty", "unlabelled"])
    .optional()
    .describe(
      'What a blank means: that the right answer is "nothing" (empty, the default), or that nobody has filled it in.',
    ),
  unmatched: z.literal("skip").optional().describe("skip passes over truth that matches no document."),
  field: z.string().min(1).optional().describe("The one field that this source fills."),
});

export type TruthSource = z.output<typeof source>;

export const truthDeclaration = z
  .union([path, source, z.array(z.union([path, source]))])
  .transform((given): TruthSource[] =>
    [given].flat().map((one) => (typeof one === "string" ? { path: one } : one)),
  )
  .describe("Where the right answers are: a path, { path, ... }, or a list of these.");
