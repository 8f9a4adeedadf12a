import type { JsonObject } from "../../../support/json.ts";
import { isDict, parsePythonJson, type Value } from "../python-json.ts";
import { SPACE } from "./primitives.ts";

export const UNPARSEABLE = { error: "unparseable" };

/** What a request file held besides the reply. Answers that foliobench collected have none. */
export type Recorded = {
  /** Where RISE takes the scored value from. */
  value: "parsed" | "text" | "none";
  /** The file's `text`, where that is not the reply text. */
  text?: string | null;
  /** The reply text of a request that RISE scores although it counts as failed here. */
  discarded?: string;
  /** The item in the file's name, where that is not the item's name now. */
  item?: string;
  /** The file's other members as they were, except `raw_response` and `score`. */
  file?: JsonObject;
};

const PLAIN: Recorded[] = [{ value: "parsed" }, { value: "text" }, { value: "none" }];

/**
 * The end of an answer's id. It tells apart replies of one text that RISE reads differently, and where
 * that is all that scoring needs to know, spares it fetching the whole record.
 */
export function idSuffix({ value, text, discarded }: Recorded): string {
  return discarded !== undefined || (value === "text" && text !== undefined) ? "" : `-${value}`;
}

export function recordedByIdSuffix(id: string): Recorded | undefined {
  return PLAIN.find(({ value }) => id.endsWith(value));
}

const FENCE_OPENS = new RegExp(`\`\`\`json[${SPACE}]*(?=[{[])`);
const FENCE_CLOSES = new RegExp(`[}\\]](?=[${SPACE}]*\`\`\`)`);

function fenced(text: string): string {
  const opening = FENCE_OPENS.exec(text);
  if (!opening) return text;
  const rest = text.slice(opening.index + opening[0].length);
  const end = rest.search(FENCE_CLOSES);
  return end === -1 ? text : rest.slice(0, end + 1);
}

function withoutNullMembers(value: Value): Value {
  if (Array.isArray(value)) return value.map(withoutNullMembers);
  if (!isDict(value)) return value;
  const filled = Object.entries(value).filter(([, inner]) => inner !== null);
  return Object.fromEntries(filled.map(([key, inner]) => [key, withoutNullMembers(inner)]));
}

/** The value that RISE scores for a reply. */
export function scoredValue(replyText: string, recorded?: Recorded): Value {
  const text = recorded?.discarded ?? replyText;
  if (recorded?.value === "none") return null;
  try {
    if (recorded?.value === "parsed") return parsePythonJson(text);
    const json = fenced(recorded?.text === undefined ? text : (recorded.text ?? ""));
    const value = parsePythonJson(json);
    return json.includes("null") ? withoutNullMembers(value) : value;
  } catch {
    return UNPARSEABLE;
  }
}
