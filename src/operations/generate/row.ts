import { keyLetters } from "../../fields/choice/options.ts";
import { textKey } from "../../fields/text/fold.ts";
import { digest } from "../../support/digest.ts";

export const LETTERS = ["A", "B", "C", "D", "E"] as const;
export const NEEDED = ["id", "decision", "language", "picture", "question", ...LETTERS, "answer"] as const;
export const COLUMNS = [
  ...NEEDED,
  "explanation",
  "note",
  "category",
  "source",
  "passage",
  "model",
  "translates",
] as const;

/**
 * One question in one language. A translation shares its original's `id`, takes its picture and answer from
 * it, and has in `translates` the mark of the wording that it was made from.
 */
export type Draft = Record<(typeof COLUMNS)[number], string>;
export type SheetRow = Draft & { file: string; line: number };
export type Decision = "accept" | "edit" | "reject" | "undecided";

const DECISIONS: [Decision, RegExp][] = [
  ["undecided", /^\??$/],
  ["accept", /^(accept(ed)?|yes|y|ok|keep)\.?$/i],
  ["edit", /^edit(ed)?\.?$/i],
  ["reject", /^(reject(ed)?|no|n|drop)\.?$/i],
];

/** Undefined for a word that is no decision. */
export function decisionOf({ decision }: Draft): Decision | undefined {
  return DECISIONS.find(([, words]) => words.test(decision))?.[0];
}

/** Changes when the expert rewords a question or its options. */
export function wordingMark(draft: Draft): string {
  const wording = [draft.question, ...LETTERS.map((letter) => draft[letter])].join("|");
  return `w${digest(wording.replace(/\s+/g, "")).slice(0, 8)}`;
}

/** Whether a translation was made from its original as that now stands, or has been revised by the expert. */
export function isUpToDate(translation: Draft, original: Draft): boolean {
  return translation.translates === wordingMark(original) || decisionOf(translation) === "edit";
}

export function optionsIn(draft: Draft): Record<string, string> {
  return Object.fromEntries(
    LETTERS.filter((letter) => draft[letter] !== "").map((letter) => [letter, draft[letter]]),
  );
}

/** The right letters, if the cell names options: `b`, `B)`, `A, D` or an option's text. */
export function answerIn(draft: Draft): string | undefined {
  const options = optionsIn(draft);
  const named = Object.keys(options).find((letter) =>
    [options[letter] ?? "", `${letter}) ${options[letter]}`].some(
      (text) => textKey(text) === textKey(draft.answer),
    ),
  );
  return keyLetters(draft.answer.replace(/^\(|[.)]$/g, ""), options)?.join() ?? named;
}

export function draftOf(cells: Partial<Draft>): Draft {
  return Object.fromEntries(COLUMNS.map((column) => [column, cells[column] ?? ""])) as Draft;
}

/** Changes with anything that the expert decides about the row. */
export function versionOf(draft: Draft): string {
  const { id, language, picture, answer, explanation, category } = draft;
  const decision = decisionOf(draft) ?? draft.decision;
  const parts = [
    id,
    language,
    decision,
    picture,
    answer,
    explanation,
    category,
    draft.question,
    optionsIn(draft),
  ];
  return digest(JSON.stringify(parts)).slice(0, 16);
}
