import { join } from "node:path";
import { sum } from "../../support/collections.ts";
import { type Problem, warning } from "../../support/problems.ts";
import { listed } from "../../support/words.ts";
import { copyNew } from "../authoring/project-files.ts";
import { failuresOf, type JobSpending, type Stage, startChores } from "../running/chores.ts";
import type { SpendingOptions } from "../running/spend.ts";
import type { Workspace } from "../workspace.ts";
import { draftingStep, shares } from "./drafting.ts";
import { forecast } from "./inquiry.ts";
import { type Order, type Progress, progressOf, STAGES } from "./progress.ts";
import { addDrafts, PICTURES_FOLDER, readSheet } from "./sheet.ts";
import { answerBlind, answerSeeing, match, rewrite, type Step, translate } from "./steps.ts";
import { SHORTLIST } from "./vetting.ts";

export interface Drafting extends JobSpending {
  /** What this run added to the sheet. */
  questions: number;
  translations: number;
  /** Drafts that did not reach the sheet, by reason. */
  dropped: Progress["dropped"];
  /** Pieces of work that still wait for a reply. */
  unanswered: number;
}

const REPLY_TOKENS = { reading: 400, drafting: 400, checking: 60, translating: 200 };
/** Stand for replies that are not there yet, in estimates. */
const words = (length: number): string => "word ".repeat(length);

/** What is due, and what will follow if every draft is rewritten once and then kept. */
function foresee(order: Order, { open }: Progress): Stage[] {
  const { via, brief, sections, pictures, translations } = order;
  const passages = sections.flatMap((section) => section.passages);
  const passage = passages[0] ?? { source: "", text: "" };
  const wanted = shares(passages.length, order.count);
  const unread = open.reading.length > 0 ? wanted.length : 0;
  const questions = sum(wanted.slice(0, unread + open.drafting.length)) + open.checking.length;
  const descriptions = pictures.slice(0, SHORTLIST).map(() => words(100));
  const [question, page] = [words(80), pictures[0]?.page];
  const later = (name: string, step: Step<unknown>, requests: number, replyTokens: number): Stage => ({
    name,
    replyTokens,
    chores: [forecast(name, via, step, requests)],
  });
  const share = wanted[0] ?? 1;
  return [
    ...STAGES.filter((name) => name !== "checking").map((name) => ({
      name,
      replyTokens: REPLY_TOKENS[name],
      chores: open[name],
    })),
    later(
      "drafts",
      draftingStep({ passage, summary: words(150) }, descriptions, brief, share),
      unread,
      200 * share,
    ),
    later("matches", match({ question, descriptions }), questions, 10),
    later("blind answers", answerBlind({ question }), 3 * questions, 10),
    later("rewrites", rewrite({ ...brief, passage: passage.text, question }, page), questions, 200),
    later("answers", answerSeeing({ question }, page), questions, 10),
    later("translations", translate({ question }), questions * translations.length, REPLY_TOKENS.translating),
  ];
}

/** Takes the work as far as it is allowed to go, and adds what is finished to the sheet in `folder`. */
export async function runPipeline(
  workspace: Workspace,
  { name, folder, order }: { name: string; folder: string; order: Order },
  options: SpendingOptions,
  warnings: Problem[],
): Promise<Drafting> {
  const ledger = workspace.store.ledger();
  // The expert may be at work on the sheet meanwhile, so it is read afresh each time.
  const look = async (): Promise<Progress> => progressOf(order, await readSheet(folder), ledger);
  let progress = await look();
  const job = await startChores(
    workspace,
    { name, via: order.via, foreseen: foresee(order, progress) },
    options,
  );
  for (const stage of STAGES) {
    if (progress.open[stage].length === 0) continue;
    await job.work({ name: stage, replyTokens: REPLY_TOKENS[stage], chores: progress.open[stage] });
    progress = await look();
  }
  const rows = options.dryRun ? [] : progress.rows;
  for (const [copy, { page }] of options.dryRun ? [] : progress.pictures)
    copyNew(page.file.path, join(folder, PICTURES_FOLDER, copy));
  await addDrafts(folder, rows);

  const open = Object.values(progress.open).flat();
  warnings.push(...failuresOf(open, ledger));
  if (progress.unread.length > 0)
    warnings.push(warning(`Left out, as the model twice gave no usable reply: ${listed(progress.unread)}.`));
  const translations = rows.filter(({ translates }) => translates).length;
  const { dropped } = progress;
  return {
    ...job.spending(),
    questions: rows.length - translations,
    translations,
    dropped,
    unanswered: open.length,
  };
}
