import { truthOf } from "../../../run/board.ts";
import type { Queue } from "./queue.ts";

export const unlabelled: Queue = {
  title: "Unlabelled",
  whenEmpty: "Every item has its truth. To correct a value, open its item and choose Edit.",
  entries({ board }) {
    const scored = Object.keys(board.fields).filter((name) => board.fields[name]?.score !== false);
    return board.benchmark.items.flatMap((item) =>
      scored
        .filter((field) => !Object.hasOwn(truthOf(board, item), field))
        .map((field) => ({ item: item.id, field, reason: "This value has no truth yet." })),
    );
  },
};
