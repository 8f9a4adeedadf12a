import type { Ledger } from "../../answers/answer.ts";
import { loadPrices } from "../../models/prices.ts";
import { type Board, truthOf } from "../../run/board.ts";
import type { Entry } from "../../run/entry.ts";
import { estimateRun } from "../../run/estimate.ts";
import { makePlan, type Unit, withoutSetups } from "../../run/plan.ts";
import { sum } from "../../support/collections.ts";
import { heldCalls } from "../cluster/jobs.ts";
import type { Workspace } from "../workspace.ts";
import type { Work } from "./carry-out.ts";

const CHARACTERS_PER_TOKEN = 3;

/** A page of text or of rows, for want of any truth to go by. */
const TOKENS_OF_A_PAGE = 800;

/** A right answer is about as long as the truth. */
function replyTokensOf(board: Board): number {
  const sample = board.items.slice(0, 200);
  if (sample.length === 0) {
    const isLong = Object.values(board.fields).some(({ type }) =>
      ["transcription", "xml", "rows"].includes(type),
    );
    return isLong ? TOKENS_OF_A_PAGE : Math.ceil(JSON.stringify(board.fields).length / CHARACTERS_PER_TOKEN);
  }
  const characters = sum(sample.map((item) => JSON.stringify(truthOf(board, item)).length));
  return Math.ceil(characters / sample.length / CHARACTERS_PER_TOKEN);
}

/** So many of a benchmark's items show the estimate what to expect of other documents. */
const MOST_EXAMPLES = 100;

export function examplesOf({ items, absent }: Board, entries: Entry[]): Unit<Entry>[] {
  const present = items.filter((item) => !absent.has(item));
  return present
    .slice(0, MOST_EXAMPLES)
    .flatMap((item) => entries.map((entry) => ({ entry, item, position: 0 })));
}

export function ownSetups(boards: Board[]): Set<string> {
  return new Set(boards.flatMap(({ entries }) => entries.flatMap(({ recipe }) => recipe.own)));
}

/** Plans and prices what `units` still lack. */
export async function planWork(
  workspace: Workspace,
  boards: Board[],
  units: Unit<Entry>[],
  ledger: Ledger,
  { batch }: { batch?: boolean } = {},
  examples: Unit<Entry>[] = [],
): Promise<Pick<Work, "plan" | "estimate" | "prices">> {
  workspace.held = await heldCalls(workspace);
  const { store } = workspace;
  const plan = store.database.reading(() => {
    const untried = new Set([...ownSetups(boards)].filter((setup) => !store.hasAnswers(setup)));
    return makePlan(units, withoutSetups(ledger, untried), workspace.held, examples);
  });
  const isBatched = batch ? (await import("../../run/batch/submit.ts")).hasBatchService : undefined;
  const prices = loadPrices(workspace.project.config.prices);
  const lengths = new Map(boards.map((board) => [board.fields, replyTokensOf(board)]));
  const replyTokens = ({ entry }: { entry: Entry }): number =>
    lengths.get(entry.task.fields) ?? Math.max(0, ...lengths.values());
  return {
    plan,
    prices,
    estimate: estimateRun(plan.demands, { media: workspace.media, prices, isBatched, replyTokens }),
  };
}
