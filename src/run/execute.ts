import type { Ledger } from "../answers/answer.ts";
import { groupBy } from "../support/collections.ts";
import type { Dispatcher } from "./dispatcher.ts";
import type { Pacer } from "./pacer.ts";
import type { Unit } from "./plan.ts";

/** Units may wait on a request that another has sent, which no lane's queue shows. */
const MOST_UNITS_UNDER_WAY = 512;

export interface Execution {
  dispatcher: Dispatcher;
  ledger: Ledger;
  pacer?: Pacer;
  stop: AbortSignal;
  onUnit(unit: Unit, isComplete: boolean): void;
  /** Something other than a request went wrong, such as a full disk. */
  onError(cause: unknown): void;
}

/** Works through `units` in order. Each model goes at its own pace, so none holds up another. */
export async function execute(units: Unit[], execution: Execution): Promise<void> {
  const tracks = groupBy(units, ({ entry }) => entry.recipe.setups.map(({ model }) => model.id).join(" "));
  await Promise.all([...tracks.values()].map((track) => feed(track, execution)));
}

async function feed(track: Unit[], execution: Execution): Promise<void> {
  const { dispatcher, pacer, stop, onUnit, onError } = execution;
  const underWay = new Set<Promise<void>>();
  for (const unit of track) {
    if (pacer && !(await pacer.admit(unit))) break;
    const { setups, own } = unit.entry.recipe;
    for (const { model } of setups) await dispatcher.laneOf(model).room();
    if (underWay.size >= MOST_UNITS_UNDER_WAY) await Promise.race(underWay);
    // An OCR stage is not paid for when the model that would use its text has stopped.
    const isHopeless = setups.some(({ key, model }) => own.includes(key) && dispatcher.laneOf(model).stopped);
    if (stop.aborted || isHopeless) {
      pacer?.finish(unit);
      continue;
    }
    const work = complete(unit, execution)
      .then((isComplete) => onUnit(unit, isComplete), onError)
      .finally(() => {
        underWay.delete(work);
        pacer?.finish(unit);
      });
    underWay.add(work);
  }
  await Promise.all(underWay);
}

/** Asks what is due, and then what has become due, until nothing more gets a reply. */
async function complete(unit: Unit, { dispatcher, ledger }: Execution): Promise<boolean> {
  const { entry, item } = unit;
  for (;;) {
    const outcomes = entry.recipe.outcomes(item, entry.repeats, ledger).slice(0, entry.repeats);
    const due = outcomes.flatMap((outcome) => outcome.due);
    if (due.length === 0) return true;
    const replies = await Promise.all(due.map((call) => dispatcher.ask(call, unit)));
    if (!replies.includes(true)) return false;
  }
}
