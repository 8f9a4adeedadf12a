import { extname } from "node:path";
import type { Ledger } from "../../answers/answer.ts";
import { groupBy } from "../../support/collections.ts";
import type { Chore } from "../running/chores.ts";
import { type Commission, describePictures, draftQuestions, readSections } from "./drafting.ts";
import { type Inquiry, inquiry } from "./inquiry.ts";
import { translation } from "./languages.ts";
import { noveltyTest } from "./likeness.ts";
import { answerIn, type Draft, decisionOf, draftOf, isUpToDate, optionsIn } from "./row.ts";
import type { Picture } from "./sources.ts";
import { type Candidate, type Described, type DropReason, shortlist, type Vetted, vet } from "./vetting.ts";

export interface Order extends Commission {
  language: string;
  /** The other languages. */
  translations: string[];
  category: string;
}

export const STAGES = ["reading", "drafting", "checking", "translating"] as const;

/** How far the stored answers take the work. */
export interface Progress {
  /** What can be asked now. */
  open: Record<(typeof STAGES)[number], Chore[]>;
  /** The rows that the sheet lacks, each original before its translations. */
  rows: Draft[];
  /** Their pictures, by the name that the rows give them. */
  pictures: Map<string, Picture>;
  dropped: Record<DropReason, number>;
  /** Texts, pictures and translations for which the model gave no usable reply. */
  unread: string[];
}

/** File names can give the answer away, and two folders may use the same ones. */
const copyName = ({ name, page }: Picture): string =>
  `p${page.file.hash.slice(0, 10)}${extname(name).toLowerCase()}`;

function rowOf({ id, passage }: Candidate, vetted: Vetted, { via, language, category }: Order): Draft {
  const { question, options, answer, picture, notes } = vetted;
  return draftOf({
    id,
    language,
    category,
    answer,
    ...options,
    picture: copyName(picture),
    question: question.question,
    explanation: question.explanation,
    note: notes.join(" "),
    source: `${passage.source}; ${picture.name}`,
    passage: passage.text,
    model: via.model.id,
  });
}

function addQuestions(
  progress: Progress,
  order: Order,
  candidates: Candidate[],
  pictures: Described[],
  sheet: Draft[],
  ledger: Ledger,
): void {
  const { open, dropped } = progress;
  const offered = new Set(sheet.map(({ id }) => id));
  // A rewritten question can come out like another, so drafts and results are each compared.
  const [isNewDraft, isNewResult] = [noveltyTest(), noveltyTest()];
  for (const row of sheet)
    if (!row.translates) isNewResult(row.question, optionsIn(row)[answerIn(row) ?? ""] ?? "");
  for (const candidate of candidates) {
    const { id, question, needs } = candidate;
    const isNew = isNewDraft(question.question, question.right);
    if (isNew && offered.has(id)) continue;
    const shown = isNew ? shortlist(pictures, `${needs} ${question.right}`) : [];
    const vetting = inquiry(id, order.via, (ask) => vet(ask, candidate, shown, order.brief));
    const result = isNew ? vetting.result(ledger) : "duplicate";
    if (result === undefined) open.checking.push(vetting);
    else if (typeof result === "string") dropped[result]++;
    else if (!isNewResult(result.question.question, result.question.right)) dropped.duplicate++;
    else {
      progress.rows.push(rowOf(candidate, result, order));
      progress.pictures.set(copyName(result.picture), result.picture);
    }
  }
}

/** Looks up what the pipeline has come to, given the rows that the `sheet` already has. It sends nothing. */
export function progressOf(order: Order, sheet: Draft[], ledger: Ledger): Progress {
  const progress: Progress = {
    open: { reading: [], drafting: [], checking: [], translating: [] },
    rows: [],
    pictures: new Map(),
    dropped: { duplicate: 0, noPicture: 0, answerableBlind: 0, unusable: 0 },
    unread: [],
  };
  const usable = <T>(inquiries: Inquiry<T | null>[], open: Chore[]): T[] =>
    inquiries.flatMap((one) => {
      const result = one.result(ledger);
      if (result === undefined) open.push(one);
      if (result === null) progress.unread.push(one.id);
      return result ? [result] : [];
    });
  const rated = usable(readSections(order), progress.open.reading).flat();
  const pictures = usable(describePictures(order), progress.open.reading);
  // The best passages are known only once all are rated: drafting from others would be money lost.
  if (progress.open.reading.length === 0 && pictures.length > 0) {
    const drafted = usable(draftQuestions(order, rated, pictures), progress.open.drafting).flat();
    const candidates = drafted.filter((one) => one !== null);
    progress.dropped.unusable = drafted.length - candidates.length;
    addQuestions(progress, order, candidates, pictures, sheet, ledger);
  }

  const byId = groupBy(sheet, ({ id }) => id);
  const translated = (original: Draft): Draft[] => {
    const present = (byId.get(original.id) ?? []).filter((row) => isUpToDate(row, original));
    const lacking = order.translations.filter(
      (code) => ![original, ...present].some((row) => row.language === code),
    );
    return usable(
      lacking.map((code) => translation(order.via, original, code)),
      progress.open.translating,
    );
  };
  const standing = sheet.filter((row) => !row.translates && decisionOf(row) !== "reject");
  progress.rows = [
    ...standing.flatMap(translated),
    ...progress.rows.flatMap((row) => [row, ...translated(row)]),
  ];
  return progress;
}
