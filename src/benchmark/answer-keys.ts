import { keyLetters, type Options, optionsFor, writtenKeyLetters } from "../fields/choice/options.ts";
import type { Field, Fields } from "../fields/field.ts";
import { isMarked } from "../fields/field.ts";
import { alternativesIn } from "../fields/loose-values.ts";
import { textKey } from "../fields/text/fold.ts";
import type { Json } from "../support/json.ts";
import { type Place, warning } from "../support/problems.ts";
import { count, listed } from "../support/words.ts";
import type { Item } from "./item.ts";
import type { Truth } from "./truth/load-truth.ts";

function lettersOf(key: string, options: Options | undefined): string[] | undefined {
  const letters = writtenKeyLetters(key, options);
  if (letters) return letters;
  const spelt = Object.entries(options ?? {}).filter(([, text]) => textKey(text) === textKey(key));
  return spelt.length === 1 ? spelt.map(([letter]) => letter) : undefined;
}

/** A key as capital letters for a choice, and as the options' text for a judge. Undefined if it names no option. */
function settleKey(field: Field, item: Item, value: Json): Json | undefined {
  if (value === null) return null;
  const alternatives = alternativesIn(value)?.map((one) => settleKey(field, item, one));
  if (alternatives) return alternatives.includes(undefined) ? undefined : { anyOf: alternatives as Json[] };
  const key = String(value);
  if (field.type === "choice") return lettersOf(key, optionsFor(field, item.options))?.join(",");
  const { options } = item;
  const letters = options && keyLetters(key, options);
  if (!letters) return options && /^[a-h](?: *, *[a-h])*$/i.test(key) ? undefined : value;
  const texts = letters.map((letter) => options[letter]?.trim());
  return texts.every(Boolean) ? texts.join(", ") : undefined;
}

/** Reads each answer key against its item's options. One that names none of them is not scored. */
export function settleKeys(truth: Truth, items: Item[], fields: Fields, place: Place): Truth {
  for (const [name, field] of Object.entries(fields)) {
    if (!isMarked(field)) continue;
    const unusable: string[] = [];
    for (const item of items) {
      const values = truth.values.get(item.id);
      if (!values || !Object.hasOwn(values, name)) continue;
      const key = settleKey(field, item, values[name] ?? null);
      if (key !== undefined) values[name] = key;
      else {
        unusable.push(`${item.id} (${JSON.stringify(values[name])})`);
        delete values[name];
        if (Object.keys(values).length === 0) truth.values.delete(item.id);
      }
    }
    if (unusable.length === 0) continue;
    const message = `"${name}" is not scored for ${count(unusable.length, "item")} whose key names no option, or an empty one: ${listed(unusable)}. Give the right option's letter.`;
    truth.problems.push(warning(message, place));
  }
  return truth;
}
