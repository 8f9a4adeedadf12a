import { obtain } from "../../support/collections.ts";

/**
 * How often each reader is borne out by the truth, in each column. Giving a value and giving none are
 * counted apart: a blank from a model that often overlooks the field says little.
 */
export class TrackRecord {
  readonly #columns = new Map<string, { cells: number; right: number[]; all: number[] }>();

  #of(column: string): { cells: number; right: number[]; all: number[] } {
    return obtain(this.#columns, column, () => ({ cells: 0, right: [], all: [] }));
  }

  /** `credit` is in 0..1. */
  add(column: string, reader: number, isFilled: boolean, credit: number): void {
    const { right, all } = this.#of(column);
    const at = 2 * reader + Number(isFilled);
    right[at] = (right[at] ?? 0) + credit;
    all[at] = (all[at] ?? 0) + 1;
  }

  countCell(column: string): void {
    this.#of(column).cells++;
  }

  cellsIn(column: string): number {
    return this.#of(column).cells;
  }

  /** How surprising an error would be: 0.7 for a reader who is right half the time, 3 for 95%. */
  weight(column: string, reader: number, isFilled: boolean): number {
    const { right, all } = this.#of(column);
    const at = 2 * reader + Number(isFilled);
    return -Math.log(1 - ((right[at] ?? 0) + 1) / ((all[at] ?? 0) + 2));
  }
}
