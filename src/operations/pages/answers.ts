import type { Ledger } from "../../answers/answer.ts";
import type { Item, Page } from "../../benchmark/item.ts";
import type { Entry } from "../../run/entry.ts";
import type { Content } from "../../run/request.ts";
import { obtain } from "../../support/collections.ts";
import type { Json } from "../../support/json.ts";
import { type Attempt, attemptsOf } from "../results/attempts.ts";
import { scorerOf } from "../results/default-scoring.ts";
import { costOf, secondsOf } from "../results/tally.ts";
import { cellShower, lightened } from "./cells.ts";
import { takenIn } from "./options.ts";
import type { ItemPage, ShownAnswer, ShownRequest } from "./page-data.ts";
import { nameOf } from "./scans.ts";
import type { ScoredBoard } from "./scored-board.ts";
import type { OpenBoard } from "./shelf.ts";

function shownRequest({ system, parts, schema }: Content): ShownRequest {
  const named = (page: Page): { document: string } => ({ document: nameOf(page) });
  return {
    system,
    schema,
    parts: parts.map((part) => ("page" in part ? named(part.page) : { text: part.text ?? "" })),
  };
}

/** What the entry would ask if its own answers were not there is what it asked: the key covers all of it. */
function requestOf({ recipe }: Entry, item: Item, ledger: Ledger): ShownRequest | undefined {
  const without: Ledger = (setup, input) =>
    recipe.own.includes(setup) ? { generation: 1, answers: [] } : ledger(setup, input);
  const [first, ...others] = recipe.outcomes(item, 1, without)[0]?.due ?? [];
  if (!first) return undefined;
  const content = first.content();
  return shownRequest({
    ...content,
    parts: [...content.parts, ...others.flatMap((call) => call.content().parts)],
  });
}

/** Every contender's answers to one item, best first. Only that item is scored. */
export async function answersTo(
  open: OpenBoard,
  item: Item,
): Promise<Pick<ItemPage, "answers" | "requests">> {
  const { board, workspace } = open;
  const ledger = await open.ledger();
  const scorer = scorerOf(board);
  const hasOwnScorer = Boolean(board.benchmark.config.scorer);
  const scored = hasOwnScorer ? await open.scored() : open.atHand<ScoredBoard>(["scored", "default", ""]);
  const places = await open.keep(["places"], async () => new Map(board.items.map((one, at) => [one, at])));
  const show = cellShower();
  const requests = new Map<string, { at: number; request: ShownRequest }>();

  const shown = (
    entry: Entry,
    attempt: Attempt,
    request: ShownRequest | undefined,
    known: number | undefined,
  ): ShownAnswer => {
    const { state, result, failure, spent } = attempt.outcome;
    const reading = result?.read();
    const isScored = state === "answered";
    const own = request && spent.findLast(({ setup }) => entry.recipe.own.includes(setup));
    const { model, returnedModel, sent } = (own && workspace.store.recordOf(own)?.provenance) ?? {};
    return {
      contender: entry.id,
      repeat: attempt.repeat,
      state: isScored && reading ? reading.outcome : state === "pending" ? state : "failed",
      score: isScored ? (known ?? scorer.score(item, reading?.values).score) : null,
      cells: isScored && reading?.values ? lightened(scorer.explain(item, reading.values).map(show)) : [],
      taken: takenIn(board, item, reading?.values),
      repairs: reading?.repairs ?? [],
      reply: result?.text ?? failure?.text ?? "",
      request:
        request && obtain(requests, JSON.stringify(request), () => ({ at: requests.size, request })).at,
      sent: model === undefined ? undefined : ({ model, returnedModel, ...sent } as Json),
      members: entry.members?.map(({ id }) => id),
      costUsd: costOf(attempt),
      seconds: result ? secondsOf(attempt) : null,
    };
  };

  const answers = board.entries.flatMap((entry) => {
    const attempts = attemptsOf({ ...board, items: [item] }, entry, ledger).filter(
      ({ outcome }) => outcome.state !== "open",
    );
    const request =
      attempts.length > 0 && !entry.imported && !entry.members ? requestOf(entry, item, ledger) : undefined;
    const mean = scored?.entries.get(entry.id)?.scores[places.get(item) ?? -1];
    // The board may have been scored before this answer came.
    const known = (hasOwnScorer || attempts.length === 1) && !Number.isNaN(mean) ? mean : undefined;
    return attempts.map((attempt) => shown(entry, attempt, request, known));
  });
  return {
    answers: answers.sort((a, b) => (b.score ?? -1) - (a.score ?? -1)),
    requests: [...requests.values()].map(({ request }) => request),
  };
}
