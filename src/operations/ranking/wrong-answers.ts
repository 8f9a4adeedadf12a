import type { Board } from "../../run/board.ts";
import { obtain } from "../../support/collections.ts";
import type { Json } from "../../support/json.ts";
import { scorerOf } from "../results/default-scoring.ts";
import type { ScoredEntry } from "../results/scored-entry.ts";

export interface WrongAnswer {
  field: string;
  /** The names from the field down to the cell, such as `author.last_name`. */
  cell: string;
  /** Null for nothing. */
  truth: Json;
  answer: Json;
  /** Over all contenders and repeats. */
  count: number;
}

/** Counts the cells that are wrong, missed or invented, for each field or for each item. */
export class WrongAnswers {
  readonly #board: Board;
  readonly #by: "field" | "item";
  readonly #counts = new Map<string, Map<string, WrongAnswer>>();

  constructor(board: Board, by: "field" | "item") {
    this.#board = board;
    this.#by = by;
  }

  add({ attempts }: ScoredEntry): void {
    const scorer = scorerOf(this.#board);
    for (const { item, reading, score } of attempts) {
      if (!reading?.values || !score || score.score === 1) continue;
      for (const { field, path, truth, answer, class: verdict } of scorer.explain(item, reading.values)) {
        if (verdict === "right" || verdict === "rightlyEmpty") continue;
        const cell = path.filter((step) => typeof step === "string").join(".") || field;
        const counts = obtain(this.#counts, this.#by === "field" ? field : item.id, () => new Map());
        const key = JSON.stringify([cell, truth, answer]);
        obtain(counts, key, () => ({ field, cell, truth, answer, count: 0 })).count++;
      }
    }
  }

  commonest(name: string, most = 5): WrongAnswer[] {
    return [...(this.#counts.get(name)?.values() ?? [])].sort((a, b) => b.count - a.count).slice(0, most);
  }
}
