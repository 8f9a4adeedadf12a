import { setImmediate as pause } from "node:timers/promises";
import { groupBy, obtain } from "../../support/collections.ts";
import { answersTo } from "./answers.ts";
import type { Cell, ErrorsPage, ShownAnswer } from "./page-data.ts";
import type { OpenBoard } from "./shelf.ts";

const LONGEST_CONFUSION = 3;
const MOST_CONFUSIONS = 50;

function isDisputed(answers: ShownAnswer[]): boolean {
  const voters = new Set(answers.filter(({ cells }) => cells.length > 0).map(({ contender }) => contender));
  const votes = answers.flatMap(({ contender, cells }) =>
    cells
      .filter((cell) => ["wrong", "missed", "invented"].includes(cell.class))
      .map((cell) => ({ contender, cell })),
  );
  const proposal = ({ cell }: { cell: Cell }): string => `${cell.path.join("\n")}\n\n${cell.answer}`;
  return [...groupBy(votes, proposal).values()].some(
    (group) => new Set(group.map(({ contender }) => contender)).size > Math.max(1, voters.size / 2),
  );
}

/** Adds up what the answers to a board's items got wrong. */
export class ErrorTally {
  readonly #confusions = new Map<string, ErrorsPage["confusions"][number]>();
  readonly #disputed: string[] = [];

  add(item: string, all: ShownAnswer[]): void {
    // A vote only repeats what its members read.
    const answers = all.filter(({ members }) => !members);
    if (isDisputed(answers)) this.#disputed.push(item);
    for (const { contender, cells } of answers) {
      for (const span of cells.flatMap(({ spans }) => spans ?? [])) {
        if (typeof span === "string") continue;
        const { truth, answer } = span;
        if (Math.max(truth.length, answer.length) > LONGEST_CONFUSION) continue;
        const first = () => ({ truth, answer, count: 0, item, contender });
        obtain(this.#confusions, `${truth.length}${truth}${answer}`, first).count++;
      }
    }
  }

  page(): ErrorsPage {
    const confusions = [...this.#confusions.values()].sort((a, b) => b.count - a.count);
    return { confusions: confusions.slice(0, MOST_CONFUSIONS), disputed: this.#disputed };
  }
}

export function errorsPage(open: OpenBoard): Promise<ErrorsPage> {
  return open.keep(["errors"], async () => {
    const tally = new ErrorTally();
    for (const item of open.board.items) {
      tally.add(item.id, (await answersTo(open, item)).answers);
      // Other requests go on meanwhile.
      await pause();
    }
    return tally.page();
  });
}
