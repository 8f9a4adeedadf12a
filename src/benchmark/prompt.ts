import { InputError, type Place } from "../support/problems.ts";
import { didYouMean } from "../support/words.ts";
import type { Item } from "./item.ts";

/** A prompt, split once at its `{{name}}`s: text at even places, names at odd ones. */
export interface Prompt {
  pieces: string[];
  place: Place;
}

/** The size in pixels at which an item's first page is sent. */
export type SentSize = () => { width: number; height: number };

const BUILT_IN = ["item", "page", "width", "height"];

export function parsePrompt(text: string, place: Place): Prompt {
  // A checkout with Windows line ends must ask the same requests as any other.
  const pieces = text.replace(/\r\n?/g, "\n").split(/\{\{ *([\p{L}_][\p{L}\p{N}_-]*) *\}\}/u);
  return { pieces, place };
}

export function namesIn(prompt: Prompt): string[] {
  return prompt.pieces.filter((_, index) => index % 2 === 1);
}

export function renderPrompt(prompt: Prompt, item: Item, size: SentSize): string {
  let text = "";
  prompt.pieces.forEach((piece, index) => {
    text += index % 2 === 0 ? piece : (variableOf(item, piece, size) ?? refuse(prompt, item, piece));
  });
  return text;
}

function variableOf(item: Item, name: string, size: SentSize): string | undefined {
  if (item.variables && Object.hasOwn(item.variables, name)) return item.variables[name];
  if (name === "item") return item.id;
  if (name === "page") return String((item.pages[0]?.index ?? 0) + 1);
  return name === "width" || name === "height" ? String(size()[name]) : undefined;
}

function refuse(prompt: Prompt, item: Item, name: string): never {
  const known = [...Object.keys(item.variables ?? {}), ...BUILT_IN];
  throw new InputError(
    `the prompt uses {{${name}}}, which item "${item.id}" does not have.${didYouMean(name, known) || ` It has: ${known.join(", ")}.`}`,
    prompt.place,
  );
}
