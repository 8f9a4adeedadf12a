import type { Setup } from "../../run/request.ts";
import { InputError } from "../../support/problems.ts";
import { type Inquiry, inquiry } from "./inquiry.ts";
import { type Draft, draftOf, optionsIn, wordingMark } from "./row.ts";
import { translate } from "./steps.ts";

/** The English name of a language code. */
export function languageName(code: string): string {
  const names = new Intl.DisplayNames("en", { type: "language", fallback: "none" });
  const name = /^[a-z]{2,3}(-([a-z]{2}|[a-z]{4}))?$/.test(code) ? names.of(code) : undefined;
  if (name) return name;
  throw new InputError(`"${code}" is not a language code. Write codes such as en, zh, es, fr, ar or ru.`);
}

/** Translates a question as it stands, with the expert's edits. */
export function translation(via: Setup, original: Draft, language: string): Inquiry<Draft | null> {
  const { id, question } = original;
  const letters = Object.keys(optionsIn(original));
  const options = Object.values(optionsIn(original));
  const step = translate({ language: languageName(language), question, options });
  return inquiry(`${id} in ${language}`, via, (ask) => {
    const reply = ask(
      step,
      (one) =>
        one.options.length === options.length && [one.question, ...one.options].every((text) => text.trim()),
    );
    if (!reply) return reply;
    return draftOf({
      id,
      language,
      question: reply.question,
      ...Object.fromEntries(letters.map((letter, index) => [letter, reply.options[index]])),
      model: via.model.id,
      translates: wordingMark(original),
    });
  });
}
