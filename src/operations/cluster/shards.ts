import type { Answer, Filed, Ledger } from "../../answers/answer.ts";
import type { Unit } from "../../run/plan.ts";
import { type Call, callId } from "../../run/request.ts";
import { obtain } from "../../support/collections.ts";
import { digest } from "../../support/digest.ts";

export interface Shard {
  /** Counted from 1. */
  number: number;
  of: number;
}

/** Deals units to shards. All work on one scan stays together, so that data is paired and no page is read twice. */
export function dealUnits<U extends Unit>(units: U[], shards: number): U[][] {
  const hands = Array.from({ length: shards }, (): U[] => []);
  const places = new Map<string, number>();
  for (const unit of units) {
    const { pages, document } = unit.item;
    const source = pages[0] ? `${pages[0].file.hash}#${pages[0].index}` : document;
    hands[obtain(places, source, () => places.size) % shards]?.push(unit);
  }
  return hands;
}

export function callsOf({ entry, item }: Unit, ledger: Ledger): { due: Call[]; all: Call[] } {
  const outcomes = entry.recipe.outcomes(item, entry.repeats, ledger).slice(0, entry.repeats);
  return {
    due: outcomes.flatMap(({ due }) => due),
    all: outcomes.flatMap(({ due, later }) => [...due, ...later]),
  };
}

/** Stands for exactly what a unit would ask, so that a worker notices a prompt or scan changed since. */
export function fingerprintOf(calls: Call[]): string {
  return digest(calls.map(callId).join()).slice(0, 12);
}

/** The part of the store that a worker needs, and the answers that it adds. */
export class Excerpt {
  readonly filed: Map<string, Filed>;

  constructor(filed: Iterable<[string, Filed]> = []) {
    this.filed = new Map(filed);
  }

  readonly ledger: Ledger = (setup, input) => this.filed.get(setup + input) ?? { generation: 1, answers: [] };

  /** A ledger that reads from `stored`, and keeps here whatever it finds. */
  recording(stored: Ledger): Ledger {
    return (setup, input) => {
      const found = this.filed.get(setup + input) ?? stored(setup, input);
      if (found.answers.length > 0 || found.generation > 1) this.filed.set(setup + input, found);
      return found;
    };
  }

  add(answer: Answer): void {
    const { generation, answers } = this.ledger(answer.setup, answer.input);
    if (answer.generation < generation) return;
    const earlier = answer.generation === generation ? answers.filter(({ id }) => id !== answer.id) : [];
    const inOrder = [...earlier, answer].sort((a, b) => a.repeat - b.repeat);
    this.filed.set(answer.setup + answer.input, { generation: answer.generation, answers: inOrder });
  }
}
