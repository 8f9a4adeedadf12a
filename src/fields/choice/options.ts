import { obtain } from "../../support/collections.ts";
import type { Field } from "../field.ts";
import type { Options } from "./mentions.ts";
import { type Choice, readChoice } from "./read-choice.ts";

export type { Options };

/** Where the options are only in the question's text or picture. */
export const UNLISTED: Options = Object.fromEntries([..."ABCDEFGH"].map((letter) => [letter, ""]));

/** Gives texts the letters A, B, C. A list of those letters themselves has no texts. */
export function lettered(texts: readonly string[]): Options {
  const letterAt = (index: number): string => String.fromCharCode(65 + index);
  const isBare = texts.every((text, index) => text.toUpperCase() === letterAt(index));
  const prefix = (index: number): RegExp => new RegExp(`^\\(?${letterAt(index)}[.):] +`, "i");
  const isPrefixed = texts.every((text, index) => prefix(index).test(text));
  return Object.fromEntries(
    texts.map((text, index) => [
      letterAt(index),
      isBare ? "" : isPrefixed ? text.replace(prefix(index), "") : text,
    ]),
  );
}

const declared = new WeakMap<Field, Options>();

/** The item's own options, or else the field's. */
export function optionsFor(field: Field | undefined, own: Options | undefined): Options | undefined {
  const texts = field?.values;
  return own ?? (texts && obtain(declared, field, () => lettered(texts)));
}

/** One on each line, as `{{options}}` gives them. Part of a request's key. */
export function listOptions(options: Options): string {
  return Object.keys(options)
    .map((letter) => (options[letter] === "" ? letter : `${letter}. ${options[letter]}`))
    .join("\n");
}

/** The letters of a key such as `b`, `A,D` or `AD`, sorted; undefined if it is anything else. */
export function keyLetters(key: string, options: Options = UNLISTED): string[] | undefined {
  if (key.length === 1 && Object.hasOwn(options, key)) return [key];
  if (key.length > 80) return undefined;
  const text = key.normalize("NFKC").trim();
  const isRun = /^[A-Z]+$/.test(text) && !Object.values(options).includes(text);
  if (!isRun && !/^[a-z](?:[\s,;、&+]+[a-z])*$/i.test(text)) return undefined;
  const letters = [...text.toUpperCase().replace(/[^A-Z]/g, "")];
  const isKey = new Set(letters).size === letters.length && letters.every((one) => one in options);
  return isKey ? letters.sort() : undefined;
}

/** As `keyLetters`, also for a key written like `(B)` or `B.` */
export function writtenKeyLetters(key: string, options?: Options): string[] | undefined {
  return keyLetters(key, options) ?? keyLetters(key.replace(/^[([]+|[.)\]]{1,20}$/g, ""), options);
}

/** The capital letter in an option's name, such as `a` or `(A)`. */
export function optionLetter(name: string): string | undefined {
  return /^\W*([A-Z])\W*$/.exec(name.normalize("NFKC").toUpperCase())?.[1];
}

/** The options that a key or a reply names. */
export function choiceIn(text: string, options: Options = UNLISTED): Choice {
  const letters = keyLetters(text, options);
  return letters ? { letters, sure: true } : readChoice(text, options);
}
