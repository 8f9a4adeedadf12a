import type { Fields, Values } from "../fields/field.ts";
import { isObject, type Json } from "../support/json.ts";
import { separateReasoning } from "../support/reasoning.ts";
import { FENCE, findJson, MAX_REPLY_LENGTH, PROSE, REASONING, unfenced } from "./find-json.ts";
import { bestFit, type Fit } from "./fit-fields.ts";
import { readPageText } from "./read-page-text.ts";
import type { Answered } from "./reply.ts";
import { CUT_OFF } from "./scan-json.ts";

export interface Reading {
  outcome: "read" | "truncated" | "refused" | "unparseable";
  values: Values | undefined;
  /** What had to be mended or set aside, in a few words each. */
  repairs: string[];
}

/** `json`: a schema was sent. `text`: none was. `ocr`: the reply is the plain text of the page. */
export type ReplyMode = "json" | "text" | "ocr";

function onlyScalar(fields: Fields): string | undefined {
  const [only, another] = Object.entries(fields);
  return only && !another && !["list", "rows", "object"].includes(only[1].type) ? only[0] : undefined;
}

function asPlainValue(text: string, name: string): Fit | undefined {
  const { answer, unclosed } = separateReasoning(text);
  const stated = answer.trim();
  if (stated === "" && unclosed !== "") return undefined;
  const inside = unfenced(stated);
  const repairs = [...(answer === text ? [] : [REASONING]), ...(inside === undefined ? [] : [FENCE])];
  return { values: { [name]: inside?.trim() ?? stated }, repairs };
}

function valuesIn(text: string, fields: Fields, mode: ReplyMode, cutShort: boolean): Fit | undefined {
  if (text.length > MAX_REPLY_LENGTH) return undefined;
  if (mode === "ocr") return { values: readPageText(text.normalize("NFC"), fields), repairs: [] };
  const name = mode === "text" ? onlyScalar(fields) : undefined;
  if (name === undefined) return bestFit(findJson(text, cutShort), fields);
  const json = text.includes("{") ? bestFit(findJson(text, cutShort), fields) : undefined;
  return json && Object.hasOwn(json.values, name) ? json : asPlainValue(text, name);
}

/** Turns a raw reply into values for the fields. A cut-off reply gives whatever came before the cut. */
export function readReply(reply: Pick<Answered, "kind" | "text">, fields: Fields, mode: ReplyMode): Reading {
  if (reply.kind === "refused") return { outcome: "refused", values: undefined, repairs: [] };
  const cutShort = reply.kind === "truncated";
  const { values, repairs = [] } = valuesIn(reply.text, fields, mode, cutShort) ?? {};
  if (cutShort || repairs.includes(CUT_OFF)) return { outcome: "truncated", values, repairs };
  return { outcome: values ? "read" : "unparseable", values, repairs };
}

/** The JSON object or array in a reply, when there are no fields to choose by: the largest on offer. */
export function readJson(text: string): { value: Json; repairs: string[] } | undefined {
  const candidates = findJson(text).filter(
    // In running text, "[1]" is a footnote.
    ({ value, repairs }) =>
      !repairs.includes(PROSE) ||
      isObject(value) ||
      (Array.isArray(value) && value.some((member) => typeof member !== "number")),
  );
  if (candidates.length < 2) return candidates[0];
  const sized = candidates.map((found) => ({ found, size: JSON.stringify(found.value).length }));
  return sized.reduce((best, next) => (next.size >= best.size ? next : best)).found;
}
