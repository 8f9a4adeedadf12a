import { listOptions, type Options } from "../fields/choice/options.ts";
import { InputError, type Place } from "../support/problems.ts";
import { didYouMean } from "../support/words.ts";
import type { Item, Size } from "./item.ts";
import { headerKey } from "./tables/table.ts";

/** A prompt, split once at its `{{name}}`s: text at even places, names at odd ones. */
export interface Prompt {
  pieces: string[];
  place: Place;
  /** Where it is worded in several languages. `pieces` are then the first's, for items without a language. */
  languages?: Record<string, Prompt>;
}

/** The size in pixels at which an item's first page is sent. */
export type SentSize = () => Size;

const BUILT_IN = ["item", "page", "width", "height"];

export function parsePrompt(text: string, place: Place): Prompt {
  // A checkout with Windows line ends must ask the same requests as any other.
  const pieces = text.replace(/\r\n?/g, "\n").split(/\{\{ *([\p{L}_][\p{L}\p{N}_-]*) *\}\}/u);
  return { pieces, place };
}

export function namesIn({ pieces, languages }: Prompt): string[] {
  return languages ? Object.values(languages).flatMap(namesIn) : pieces.filter((_, index) => index % 2 === 1);
}

function wordingFor(prompt: Prompt, item: Item): Prompt {
  const { languages } = prompt;
  const language = item.groups?.language?.[0];
  if (!languages || language === undefined) return prompt;
  const code = [language, language.toLowerCase(), language.toLowerCase().split(/[-_]/)[0] ?? ""].find((one) =>
    Object.hasOwn(languages, one),
  );
  const wording = code === undefined ? undefined : languages[code];
  if (wording) return wording;
  throw new InputError(
    `item "${item.id}" is in "${language}", and the prompt only in ${Object.keys(languages).join(", ")}. Add that language.`,
    prompt.place,
  );
}

export function renderPrompt(prompt: Prompt, item: Item, size: SentSize, options = item.options): string {
  let text = "";
  wordingFor(prompt, item).pieces.forEach((piece, index) => {
    text += index % 2 === 0 ? piece : (substitute(item, piece, size, options) ?? refuse(prompt, item, piece));
  });
  return text;
}

/** An item's variable. Like any column, it is found in whatever case and spacing. */
export function variableOf({ variables }: Item, name: string): string | undefined {
  if (!variables) return undefined;
  if (Object.hasOwn(variables, name)) return variables[name];
  return Object.entries(variables).find(([other]) => headerKey(other) === headerKey(name))?.[1];
}

function substitute(item: Item, name: string, size: SentSize, options?: Options): string | undefined {
  if (name === "options" && options) return listOptions(options);
  const variable = variableOf(item, name);
  if (variable !== undefined) return variable;
  if (name === "item") return item.id;
  if (name === "page") return String((item.pages[0]?.index ?? 0) + 1);
  if (name === "width" || name === "height") return String(size()[name]);
  return item.groups && Object.hasOwn(item.groups, name) ? item.groups[name]?.join(", ") : undefined;
}

function refuse(prompt: Prompt, item: Item, name: string): never {
  const known = [...Object.keys(item.variables ?? {}), ...BUILT_IN];
  throw new InputError(
    `the prompt uses {{${name}}}, which item "${item.id}" does not have.${didYouMean(name, known) || ` It has: ${known.join(", ")}.`}`,
    prompt.place,
  );
}
