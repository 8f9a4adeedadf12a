import type { Item } from "../../benchmark/item.ts";
import { choiceIn, type Options, optionsFor } from "../../fields/choice/options.ts";
import type { Values } from "../../fields/field.ts";
import { alternativesIn } from "../../fields/loose-values.ts";
import { type Board, truthOf } from "../../run/board.ts";
import type { ItemPage } from "./page-data.ts";

/** An item's question is its first field of type `choice`. */
function questionOf({ fields }: Board, item: Item): { name: string; options: Options } | undefined {
  const [name, field] = Object.entries(fields).find(([, { type }]) => type === "choice") ?? [];
  const options = optionsFor(field, item.options);
  return name === undefined || !options ? undefined : { name, options };
}

/** The letters of the options that a truth or an answer names. */
export function takenIn(board: Board, item: Item, values: Values | undefined): string[] | undefined {
  const question = questionOf(board, item);
  const value = question && values?.[question.name];
  if (!question || value === undefined || value === null) return undefined;
  return (alternativesIn(value) ?? [value]).flatMap((one) => choiceIn(String(one), question.options).letters);
}

export function optionsOf(board: Board, item: Item): ItemPage["options"] {
  const right = takenIn(board, item, truthOf(board, item)) ?? [];
  const options = Object.entries(questionOf(board, item)?.options ?? {});
  return options.map(([key, text]) => ({ key, text, isRight: right.includes(key) }));
}
