import { createHash } from "node:crypto";
import { attemptsOf } from "../results/attempts.ts";
import type { OpenBoard } from "./shelf.ts";

/** Where a board's answers stand in the store. */
export interface Progress {
  /** Changes when its scores may have. */
  signature: string;
  /** These count the answers of the contenders that have begun. */
  done: number;
  failed: number;
  total: number;
  /** When an answer last came, in milliseconds since 1970. */
  movedAt: number;
}

export function progressOf({ workspace: { store }, board }: OpenBoard): Progress {
  const ledger = store.ledger();
  const hash = createHash("sha1");
  const progress = { done: 0, failed: 0, total: 0, movedAt: 0 };
  for (const entry of board.entries) {
    hash.update(`${entry.id} ${entry.recipe.own}\n`);
    if (entry.imported) {
      hash.update(`${entry.recipe.own.map((setup) => store.replyCount(setup))}`);
      continue;
    }
    const outcomes = attemptsOf(board, entry, ledger).map(({ outcome }) => outcome);
    hash.update(outcomes.map(({ state, spent }) => `${state}${spent.at(-1)?.id}`).join());
    // The answers of a vote or cascade are counted with its members, where those are listed.
    if (entry.members?.every(({ id }) => board.entries.some((other) => other.id === id))) continue;
    if (outcomes.every(({ spent }) => spent.length === 0)) continue;
    progress.done += outcomes.filter(({ state }) => state === "answered").length;
    progress.failed += outcomes.filter(({ state }) => state === "failed").length;
    for (const { spent } of outcomes)
      progress.movedAt = Math.max(progress.movedAt, Date.parse(spent.at(-1)?.at ?? "") || 0);
    progress.total += outcomes.length;
  }
  return { ...progress, signature: hash.digest("hex") };
}
