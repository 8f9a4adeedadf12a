import { jsonrepair } from "jsonrepair";
import type { Json } from "../support/json.ts";
import { separateReasoning } from "../support/reasoning.ts";
import { CUT_OFF, MAX_DEPTH, type Span, scanJson } from "./scan-json.ts";

/** Far above any model's output limit, and below the length at which a regular expression runs out of stack. */
export const MAX_REPLY_LENGTH = 2_000_000;
/** The general repairer copies its output at every repair, so it is kept from the longest and the worst. */
const MAX_MENDED_LENGTH = 200_000;
const MAX_COPIED = 200_000_000;
/** Each false start may cost one pass over the reply. */
const MAX_FALSE_STARTS = 20;

export const PROSE = "text around JSON";
export const REASONING = "reasoning";
export const FENCE = "code fence";

export interface Found {
  value: Json;
  repairs: string[];
}

const OPENING = /\{(?=\s*(?:["'“}]|\/[/*]|[\p{L}_][\p{L}\d_]*\s*:))|\[(?=\s*["'{[\]\d-])/gu;

function nestsWithin(value: Json, depth: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return depth > 0 && Object.values(value).every((member) => nestsWithin(member, depth - 1));
}

function attempt(source: () => string): Json | undefined {
  try {
    const value: Json = JSON.parse(source());
    return nestsWithin(value, MAX_DEPTH) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The inside of a code fence that encloses the whole text, even if its end was cut off. */
export function unfenced(text: string): string | undefined {
  const opening = /^(`{3,}|~{3,})(?:[\w+-]*[ \t]*\r?\n|json\b)?/i.exec(text);
  if (!opening?.[1]) return undefined;
  const body = text.slice(opening[0].length);
  const end = body.indexOf(opening[1]);
  if (end === -1) return body;
  return end + opening[1].length === body.length ? body.slice(0, end) : undefined;
}

function parseSpan({ source, repairs, slips }: Span, original: string): Found | undefined {
  const value = attempt(() => source);
  if (value !== undefined) return { value, repairs };
  if (original.length > MAX_MENDED_LENGTH || slips * original.length > MAX_COPIED) return undefined;
  const mended = attempt(() => jsonrepair(original));
  if (mended === undefined) return undefined;
  // A stray quotation mark makes a complete reply look unfinished.
  const cutOff = repairs.includes(CUT_OFF) && !/[}\]]$/.test(original.trimEnd());
  return { value: mended, repairs: cutOff ? ["malformed JSON", CUT_OFF] : ["malformed JSON"] };
}

function embedded(text: string): Found[] {
  const found: Found[] = [];
  const opening = new RegExp(OPENING);
  let falseStarts = 0;
  for (let start = opening.exec(text); start && falseStarts < MAX_FALSE_STARTS; start = opening.exec(text)) {
    const span = scanJson(text, start.index);
    if (!span) break;
    const parsed = parseSpan(span, text.slice(start.index, span.end));
    const inProse = start.index > 0 || span.end < text.length;
    if (parsed) found.push(inProse ? flagged(parsed, PROSE) : parsed);
    // A bracket left open in prose swallows the answer that follows it, so look inside as well.
    const doubtful = !parsed || (start.index > 0 && parsed.repairs.includes("malformed JSON"));
    if (doubtful) falseStarts += 1;
    else opening.lastIndex = span.end;
  }
  return found;
}

export function flagged({ value, repairs }: Found, repair: string): Found {
  return { value, repairs: repairs.includes(repair) ? repairs : [repair, ...repairs] };
}

/** The text as it stands, if it is strict JSON whose numbers all survive parsing. */
function strict(text: string): Found[] | undefined {
  if (!/^["{[]/.test(text) || !/["}\]]$/.test(text)) return undefined;
  const value = attempt(() => text);
  if (value === undefined) return undefined;
  if (typeof value !== "string") return /\d{16}/.test(text) ? embedded(text) : [{ value, repairs: [] }];
  return findJson(value).map((found) => flagged(found, "JSON in a string"));
}

function inAnswer(answer: string): Found[] {
  const inside = unfenced(answer)?.trim();
  if (inside === undefined) return strict(answer) ?? embedded(answer);
  return (strict(inside) ?? embedded(inside)).map((found) => flagged(found, FENCE));
}

/**
 * Every JSON object or array that a reply offers, in order. In a reply that was `cutShort`, reasoning
 * that never closes holds only drafts; in a finished one the model just forgot the closing tag.
 */
export function findJson(reply: string, cutShort = false): Found[] {
  if (reply.length > MAX_REPLY_LENGTH) return [];
  const text = reply.trim();
  const clean = strict(unfenced(text)?.trim() ?? text);
  if (clean) return /^[`~]/.test(text) ? clean.map((found) => flagged(found, FENCE)) : clean;
  const { answer, unclosed } = separateReasoning(text);
  if (answer === text) return inAnswer(text);
  const stated = inAnswer(answer.trim());
  const found = stated.length > 0 || cutShort ? stated : inAnswer(unclosed.trim());
  return found.map((one) => flagged(one, REASONING));
}
