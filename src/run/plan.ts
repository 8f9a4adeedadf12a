import type { Answer, Ledger } from "../answers/answer.ts";
import type { Item } from "../benchmark/item.ts";
import { obtain, sum } from "../support/collections.ts";
import type { Entry } from "./entry.ts";
import type { Outcome } from "./recipes/recipe.ts";
import { type Call, callId, isImage, type Setup } from "./request.ts";

/** How many calls and stored answers of each kind are kept, to estimate the rest by. */
const SAMPLE_SIZE = 100;
const BYTES_OF_A_PAGE = 2500;

/** Whoever needs requests: an entry of a ranking, or a job without a benchmark, such as drafting questions. */
export interface Asker
  extends Pick<Entry, "id" | "recipe" | "repeats" | "declaredAt" | "contender" | "members"> {
  benchmark: { name: string };
}

/** One entry's answer to one item, with all its repeats and stages. */
export interface Unit<A extends Asker = Asker> {
  entry: A;
  item: Item;
  /** Units of one item share a position; work is done in this order. */
  position: number;
}

/** The requests that one entry still needs of one model. */
export interface Demand<A extends Asker = Asker> {
  entry: A;
  via: Setup;
  requests: number;
  /** An even sample of them. */
  calls: Call[];
  /** Replies already stored for the same work. */
  seen: Answer[];
  /** The summed sizes of the items behind `requests` and behind `seen`. */
  bulk: { due: number; seen: number };
  /** How many of the requests are needed only if a cascade goes on, and whether it did on answered items. */
  unsure: number;
  wentOn: boolean[];
}

export interface Plan<A extends Asker = Asker> {
  /** What is not yet answered, in order. */
  units: Unit<A>[];
  demands: Demand<A>[];
  requests: number;
  /** The inputs that will be asked, by setup. */
  inputs: Map<string, Set<string>>;
  /** Ad-hoc answers that the plan counts on. */
  adhoc: Answer[];
}

/**
 * Finds what `wanted` still lacks. A request that several units need is counted once, and one that is `held`
 * in a batch not at all. Nothing is asked about `examples`: their stored answers only inform the estimate.
 */
export function makePlan<A extends Asker>(
  wanted: Iterable<Unit<A>>,
  ledger: Ledger,
  held?: ReadonlySet<string>,
  examples: Unit<A>[] = [],
): Plan<A> {
  const plan: Plan<A> = { units: [], demands: [], requests: 0, inputs: new Map(), adhoc: [] };
  const demands = new Map<A, Map<string, Demand<A>>>();
  const laterRepeats = new Set<string>();
  const isNew = ({ setup, input, repeat }: Call): boolean => {
    const inputs = obtain(plan.inputs, setup, () => new Set());
    const [counted, id] = repeat === 0 ? [inputs, input] : [laterRepeats, `${setup}${input}${repeat}`];
    return counted.size < counted.add(id).size;
  };

  const lookUp = (unit: Unit<A>): { own: Map<string, Demand<A>>; outcomes: Outcome[] } => {
    const { entry, item } = unit;
    const own = obtain(demands, entry, () => demandsOf(entry));
    const outcomes = entry.recipe.outcomes(item, entry.repeats, ledger).slice(0, entry.repeats);
    for (const outcome of outcomes) learnFrom(outcome, unit, own);
    return { own, outcomes };
  };

  examples.forEach(lookUp);
  for (const unit of wanted) {
    const { own, outcomes } = lookUp(unit);
    if (outcomes.some(({ due }) => due.length > 0)) plan.units.push(unit);
    for (const { spent, due, later, goesOn } of outcomes) {
      for (const answer of spent) if (answer.adhoc) plan.adhoc.push(answer);
      for (const call of [...due, ...later]) {
        const demand = own.get(call.setup);
        if (!demand || (held?.size && held.has(callId(call))) || !isNew(call)) continue;
        addCall(demand, call);
        demand.bulk.due += bulkOf(unit, call.setup);
        if (!goesOn && unit.entry.recipe.reserve?.includes(call.setup)) demand.unsure++;
      }
    }
  }
  plan.demands = [...demands.values()]
    .flatMap((own) => [...own.values()])
    .filter(({ requests }) => requests > 0);
  for (const demand of plan.demands) {
    plan.requests += demand.requests;
    // Another entry may need the same requests in any case.
    if (demand.unsure > 0 && [...demands.values()].filter((own) => own.has(demand.via.key)).length > 1)
      demand.unsure = 0;
  }
  return plan;
}

function learnFrom({ spent, goesOn }: Outcome, unit: Unit, own: Map<string, Demand>): void {
  for (const answer of spent) {
    const demand = own.get(answer.setup);
    if (!demand || answer.kind === "failed" || demand.seen.length === SAMPLE_SIZE) continue;
    demand.seen.push(answer);
    demand.bulk.seen += bulkOf(unit, answer.setup);
  }
  if (goesOn !== undefined)
    for (const key of unit.entry.recipe.reserve ?? []) own.get(key)?.wentOn.push(goesOn);
}

/** An item's size in pages. An OCR stage or a judge is not sent the whole item, so its requests are all alike. */
function bulkOf({ entry, item }: Unit, setup: string): number {
  const { own, reserve } = entry.recipe;
  if (!own.includes(setup) && !reserve?.includes(setup)) return 1;
  return Math.max(1, sum(item.pages.map((page) => (isImage(page) ? 1 : page.file.bytes / BYTES_OF_A_PAGE))));
}

function demandsOf<A extends Asker>(entry: A): Map<string, Demand<A>> {
  return new Map(
    entry.recipe.setups.map((via) => [
      via.key,
      { entry, via, requests: 0, calls: [], seen: [], bulk: { due: 0, seen: 0 }, unsure: 0, wentOn: [] },
    ]),
  );
}

/** Keeps every n-th call, doubling n whenever the sample is full. */
function addCall(demand: Demand, call: Call): void {
  const stride = 2 ** Math.max(0, Math.ceil(Math.log2((demand.requests + 1) / SAMPLE_SIZE)));
  if (demand.requests++ % stride !== 0) return;
  if (demand.calls.length === SAMPLE_SIZE) demand.calls = demand.calls.filter((_, index) => index % 2 === 0);
  demand.calls.push(call);
}

/** A view in which the answers of `setups` do not exist: what `--regenerate` is planned on. */
export function withoutSetups(ledger: Ledger, setups: ReadonlySet<string>): Ledger {
  return (setup, input) => (setups.has(setup) ? { generation: 0, answers: [] } : ledger(setup, input));
}
