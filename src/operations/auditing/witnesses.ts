import { isCombination } from "../../benchmark/combination.ts";
import type { Entry } from "../../run/entry.ts";

/** Whose evidence a contender's answers are. Its variants, repeats and other hosts are the same witness. */
export interface Witness {
  model: string;
  /** Models of one maker share training data, and so mistakes. */
  family: string;
}

const FAMILIES: [string, RegExp][] = [
  ["gpt", /gpt|^o\d(?:-|$)/],
  ["claude", /claude|^(?:opus|sonnet|haiku)/],
  ["gemini", /gemini|gemma/],
  ["mistral", /(?:mi[sx]|pix|magis|minis)tral/],
  ["qwen", /qwen|qvq/],
  ["llama", /llama(?!parse)/],
  ["cohere", /^(?:command|aya|c4ai)/],
];
const SNAPSHOT =
  /(?:[-_@:](?:latest|preview|exp|free|20\d{6}|20\d\d-\d\d-\d\d|\d\d-20\d\d|\d\d-\d\d|\d{4}))+$/;

function witnessNamed(id: string): Witness {
  const name = id.slice(id.lastIndexOf("/") + 1).toLowerCase();
  const model = name.replace(SNAPSHOT, "").replace(/(?<=\d)\.(?=\d)/g, "-") || name;
  const family = FAMILIES.find(([, pattern]) => pattern.test(model))?.[0] ?? /^\p{L}+/u.exec(model)?.[0];
  return { model, family: family ?? model };
}

/** Undefined for a control that was shown no scans, and for a vote or cascade, which repeats its members. */
export function witnessOf({ model, contender, isOcrOnly }: Entry): Witness | undefined {
  if (contender && isCombination(contender)) return undefined;
  const engine = (id: string): string => id.split("/")[0] ?? id;
  if (isOcrOnly) return { model, family: engine(model) };
  const { ocr, images } = contender ?? {};
  if (!ocr) return images === false ? undefined : witnessNamed(model);
  // One that only got the OCR's text repeats its misreadings.
  return images ? witnessNamed(model) : { ...witnessNamed(model), family: engine(ocr.model) };
}
