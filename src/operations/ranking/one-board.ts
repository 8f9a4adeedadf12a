import type { Board } from "../../run/board.ts";
import { InputError, type Problem, warning } from "../../support/problems.ts";
import { listed } from "../../support/words.ts";

export function haveSameFields(a: Pick<Board, "fields">, b: Pick<Board, "fields">): boolean {
  return a.fields === b.fields || JSON.stringify(a.fields) === JSON.stringify(b.fields);
}

/**
 * The board of one benchmark that a decision is about: the first with items. Boards that a condition
 * has narrowed to the same items join it, and the rest are named in a warning.
 */
export function oneBoard(boards: Board[], warnings: Problem[]): Board {
  const [main, ...others] = boards.filter(({ items }) => items.length > 0);
  if (!main) throw new InputError("There is no labelled item to go by. Check the truth, and any --where.");
  const isAlike = (board: Board): boolean =>
    haveSameFields(board, main) &&
    board.items.length === main.items.length &&
    board.items.every(({ id }, index) => id === main.items[index]?.id);
  const apart = others.filter((board) => !isAlike(board)).map(({ name }) => name);
  if (apart.length > 0) {
    warnings.push(
      warning(
        `The contenders of ${listed(apart)} answer other items or fields, and are left out. Choose them with --where or -m.`,
      ),
    );
  }
  return { ...main, entries: [main, ...others.filter(isAlike)].flatMap(({ entries }) => entries) };
}
