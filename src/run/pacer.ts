import { obtain } from "../support/collections.ts";
import type { Budget } from "./budget.ts";
import type { Unit } from "./plan.ts";

/** Items differ in cost, so those under way are reckoned dearer than the average so far. */
const CAUTION = 1.5;

/**
 * Under a budget, lets work begin on an item only while all contenders can be expected to finish it.
 * A stop then leaves paired data, and a fast model cannot use up what a slow one needs.
 */
export class Pacer {
  readonly #budget: Budget;
  /** How many units of each position are unfinished, in order of position. */
  readonly #unfinished = new Map<number, number>();
  readonly #positions: number[];
  readonly #guessUsd: number;
  readonly #spentBefore: number;
  readonly #isMeasured: boolean;
  #opened = 0;
  #finished = 0;
  #waiting: (() => void)[] = [];

  /**
   * `highUsd` is the upper estimate for all of `units`. It may be far too high, so the first item always
   * starts, unless `measuredUsd` says what the same work has really cost.
   */
  constructor(units: Unit[], budget: Budget, highUsd: number, measuredUsd?: number) {
    this.#budget = budget;
    this.#spentBefore = budget.spentUsd;
    this.#isMeasured = measuredUsd !== undefined;
    for (const { position } of units)
      this.#unfinished.set(position, obtain(this.#unfinished, position, () => 0) + 1);
    this.#positions = [...this.#unfinished.keys()];
    this.#guessUsd = (measuredUsd === undefined ? highUsd : CAUTION * measuredUsd) / this.#positions.length;
  }

  /** Resolves to whether the unit may start. Each unit that may must be passed to `finish`. */
  async admit({ position }: Unit): Promise<boolean> {
    const budget = this.#budget;
    while (position > (this.#positions[this.#opened - 1] ?? -1)) {
      const underWay = this.#opened - this.#finished;
      const spent = budget.spentUsd - this.#spentBefore;
      const perItem = this.#finished === 0 ? this.#guessUsd : (CAUTION * spent) / this.#finished;
      const isTrial = this.#opened === 0 && !this.#isMeasured;
      if (budget.isExhausted) return false;
      // The item's last request, too, must find its worst case covered.
      const needed = underWay * perItem + Math.max(perItem, perItem / CAUTION + budget.headroomUsd);
      if (isTrial || budget.spentUsd + needed <= budget.limitUsd) this.#opened++;
      else if (underWay === 0) budget.isExhausted = true;
      else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    }
    return true;
  }

  finish({ position }: Unit): void {
    const left = (this.#unfinished.get(position) ?? 0) - 1;
    this.#unfinished.set(position, left);
    if (left > 0) return;
    this.#finished++;
    for (const wake of this.#waiting.splice(0)) wake();
  }
}
