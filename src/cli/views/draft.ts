import type { Confirmation, Drafting } from "../../operations/draft.ts";
import { count, listed } from "../../support/words.ts";
import { nearPath } from "../output.ts";
import { wrapped } from "./prose.ts";

export function draftingLines({
  file,
  items,
  drafted,
  doubtful,
  unreadable,
  unanswered,
}: Drafting): string[] {
  if (items === 0) return wrapped("There is nothing to draft: every chosen item has truth or a draft.");
  const doubts =
    doubtful > 0
      ? ` In ${doubtful.toLocaleString("en")} of them, "look closely at" names doubtful cells.`
      : "";
  return wrapped(
    drafted.length > 0
      ? `Drafted ${count(drafted.length, "item")} in ${nearPath(file)}.${doubts}`
      : "No item was drafted.",
    ...(unreadable.length > 0 ? [`No model gave a readable reply for ${listed(unreadable)}.`] : []),
    ...(unanswered > 0 ? ["An item is drafted once every model has answered it."] : []),
    ...(drafted.length > 0
      ? [
          'They are not truth yet. Check each against its scan, in "foliobench view" under Review, or in that file, where you write yes under "confirmed".',
        ]
      : []),
  );
}

export function confirmationLines({ confirmed, file }: Confirmation): string[] {
  return wrapped(`Confirmed in ${nearPath(file)}, and now truth: ${listed(confirmed, 20)}.`);
}
