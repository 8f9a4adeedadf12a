import { z } from "zod";
import { fieldsDeclaration } from "../fields/declaration.ts";
import { pageRanges } from "./page-ranges.ts";
import {
  label,
  oneOrMore,
  replyMode,
  shuffleOptions,
  whereDeclaration,
  wording,
} from "./shared-declarations.ts";
import { truthDeclaration } from "./truth/declaration.ts";

const variant = z.strictObject({
  prompt: wording.optional(),
  file: z.string().optional().describe("A file that holds the prompt."),
  system: wording.optional(),
  fields: fieldsDeclaration.optional(),
  reply: replyMode.optional(),
  where: whereDeclaration.optional(),
  shuffleOptions: shuffleOptions.optional(),
});

const regularExpression = z.string().transform((source, context) => {
  try {
    return new RegExp(source, "u");
  } catch {
    context.addIssue({ code: "custom", message: "this is not a regular expression. Check its brackets." });
    return z.NEVER;
  }
});

const scorerModule = label.describe("A TypeScript or JavaScript module.");
const timeout = z
  .number()
  .positive()
  .max(86_400)
  .optional()
  .describe("Seconds for one answer. 60 unless given.");
const scorer = z.union([
  scorerModule,
  z.strictObject({ module: scorerModule, timeout }),
  z.strictObject({
    command: z.array(label).min(1).describe("A program and its arguments."),
    perRun: z.boolean().optional().describe("Also ask it for the score of each whole run."),
    timeout,
  }),
]);

/** `benchmark.yaml` */
export const benchmarkFile = z.strictObject({
  title: label.optional(),
  shortTitle: label.optional(),
  description: z.string().optional(),
  tags: z
    .union([
      z.array(label),
      z.record(z.string(), oneOrMore(label)).transform((tags) => Object.values(tags).flat()),
    ])
    .default([])
    .describe("A list, or lists by category."),
  contributors: z.record(z.string(), oneOrMore(label)).optional().describe("Names by role."),
  licence: z.string().optional(),
  source: z.string().optional().describe("Where the documents come from, and how to cite them."),

  documents: oneOrMore(label).optional().describe("The folder of images, PDFs and texts."),
  items: z.string().optional().describe("A JSON, JSON Lines, CSV or Excel file that lists the items."),
  item: z.enum(["document", "page", "folder"]).default("document").describe("What one request is about."),
  pages: pageRanges.optional().describe("Which pages of each PDF or TIFF, such as 1 or 2-5, 9."),
  dpi: z.int().min(36).max(1200).optional().describe("The resolution at which PDF pages are drawn."),
  grey: z.boolean().optional().describe("Send pages in shades of grey."),
  context: oneOrMore(z.string()).default([]).describe("Files or folders sent with every request."),
  variables: z
    .record(z.string(), regularExpression)
    .default({})
    .describe("Prompt variables, each taken from the item's id by a regular expression."),
  groups: z
    .record(z.string(), label)
    .default({})
    .describe("Groups of items, each from a column of the truth."),

  truth: truthDeclaration.optional(),
  labels: z
    .string()
    .optional()
    .describe("Your own verdicts on some answers, to check the judge by: item, contender, field, label."),
  blank: z.enum(["empty", "unlabelled"]).optional().describe("What a blank cell of the truth means."),

  system: wording.optional().describe("The system prompt."),
  prompt: wording.optional().describe("What the model is asked. {{name}} stands for a variable."),
  prompts: z
    .record(z.string(), z.union([z.string().transform((prompt) => ({ prompt })), variant]))
    .optional()
    .describe("Several prompts to compare, by name."),
  reply: replyMode.optional(),
  fields: fieldsDeclaration,

  metric: z
    .enum(["score", "accuracy", "f1", "anls"])
    .default("score")
    .describe("What an item scores: the default score, cell accuracy, cell F1 or ANLS*."),
  scorer: scorer.optional().describe("Your own scorer. It runs only after foliobench trust."),
  input: z
    .string()
    .optional()
    .describe("The field that corrects the text document; unchanged text is a baseline."),
  published: z
    .string()
    .optional()
    .describe("The rules that --scoring published applies, such as rise/library_cards."),
  hidden: z.boolean().optional().describe("Left out of the overall ranking."),
});
export type BenchmarkFile = z.infer<typeof benchmarkFile>;
export type Variant = z.infer<typeof variant>;
