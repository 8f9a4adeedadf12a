import type { Fields, Values } from "../fields/field.ts";
import { separateReasoning } from "../support/reasoning.ts";
import { FENCE, findJson, MAX_REPLY_LENGTH, REASONING, unfenced } from "./find-json.ts";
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
