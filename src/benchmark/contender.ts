import { z } from "zod";
import { label, promptText, replyMode, shuffleOptions, whereDeclaration } from "./shared-declarations.ts";

const modelId = z
  .string()
  .trim()
  .regex(/^[^/\s]+\/\S/, "write a model as provider/name, such as openai/gpt-5-mini or tesseract/deu.")
  .describe("provider/name, such as openai/gpt-5-mini, tesseract/deu, or lab/qwen3-vl at your endpoint lab.");

const reader = {
  model: modelId,
  temperature: z.number().min(0).max(2).optional().describe("Not sent unless set."),
  effort: z
    .enum(["none", "minimal", "low", "medium", "high", "xhigh", "max"])
    .optional()
    .describe("How much a reasoning model thinks."),
  maxOutputTokens: z.int().min(1).optional().describe("The longest reply, reasoning included."),
  detail: z.enum(["low", "medium", "high", "original", "auto"]).optional().describe("Image detail."),
  longEdge: z.int().min(16).optional().describe("Shrink scans to this many pixels on their longer side."),
  options: z
    .record(z.string(), z.json())
    .optional()
    .describe("Passed to the provider or engine as they are."),
};

const byName = modelId.transform((model) => ({ model }));

/** A model with its settings, as an OCR stage or a judge. */
export const readerDeclaration: z.ZodType<Reader> = z.union([byName, z.strictObject(reader)]);
export type Reader = z.infer<z.ZodObject<typeof reader>>;

export const contenderKeys = {
  ...reader,
  ocr: readerDeclaration.optional().describe("Reads each page first; the model then gets the text."),
  images: z
    .boolean()
    .optional()
    .describe("With ocr, true sends the scans beside the text. Without, false sends no scans, as a control."),
  prompt: promptText
    .optional()
    .describe("The name of one of the benchmark's prompts, or a prompt of its own."),
  system: promptText.optional().describe("Replaces the benchmark's system prompt."),
  reply: replyMode.optional(),
  where: whereDeclaration.optional(),
  shuffleOptions: shuffleOptions.optional(),
};

const contender = z.strictObject({
  id: label.optional().describe("Its name in rankings."),
  ...contenderKeys,
});

function withId(declared: z.infer<typeof contender>): Contender {
  return { ...declared, id: declared.id ?? defaultId(declared) };
}

export const describedContender: z.ZodType<Contender> = contender.transform(withId);
/** A model's name, or a model with its settings. */
export const contenderDeclaration: z.ZodType<Contender> = z.union([byName, contender]).transform(withId);
export type Contender = z.infer<typeof contender> & { id: string };

function defaultId({ model, ocr, images, shuffleOptions: seed = false }: z.infer<typeof contender>): string {
  const stage = ocr?.model ?? (images === false && "no-image");
  const order = seed !== false && (seed === true ? "shuffled" : `shuffled-${seed}`);
  return [model, stage, order].filter(Boolean).join("+");
}
