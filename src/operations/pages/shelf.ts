import type { Board } from "../../run/board.ts";
import { obtain } from "../../support/collections.ts";
import { InputError, type Problem } from "../../support/problems.ts";
import { distinctProblems, gatherBoards } from "../boards.ts";
import type { Workspace } from "../workspace.ts";
import { type ScoredBoard, scoreBoard } from "./scored-board.ts";

/** A board, with whatever has been worked out from it. It is replaced when its truth or answers change. */
export class OpenBoard {
  readonly workspace: Workspace;
  readonly board: Board;
  readonly #kept = new Map<string, Promise<unknown>>();

  constructor(workspace: Workspace, board: Board) {
    this.workspace = workspace;
    this.board = board;
  }

  /** Works `make` out once. A failure is not kept. */
  keep<T>(key: string[], make: () => Promise<T>): Promise<T> {
    const name = JSON.stringify(key);
    return obtain(this.#kept, name, () =>
      make().catch((cause) => {
        this.#kept.delete(name);
        throw cause;
      }),
    ) as Promise<T>;
  }

  scored(scoring = "default", group = ""): Promise<ScoredBoard> {
    return this.keep(["scored", scoring, group], () =>
      scoreBoard(this.workspace, this.board, scoring, group),
    );
  }
}

export interface OpenBenchmark {
  /** None if its files are at fault: no score is shown that `rank` would refuse. */
  boards: OpenBoard[];
  problems: Problem[];
}

export async function openBenchmark(workspace: Workspace, name: string): Promise<OpenBenchmark> {
  const { boards, problems } = await gatherBoards(workspace, { benchmarks: [name] });
  const isSound = problems.every(({ severity }) => severity !== "error");
  return { boards: isSound ? boards.map((board) => new OpenBoard(workspace, board)) : [], problems };
}

/** The boards of a project at one moment: what every page is made from. */
export class Shelf {
  readonly workspace: Workspace;
  readonly boards: OpenBoard[];
  readonly problems: Problem[];

  constructor(workspace: Workspace, benchmarks: OpenBenchmark[]) {
    this.workspace = workspace;
    this.boards = benchmarks.flatMap(({ boards }) => boards);
    this.problems = distinctProblems(benchmarks.flatMap(({ problems }) => problems));
  }

  board(name: string): OpenBoard {
    const found = this.boards.find(({ board }) => board.name === name);
    if (found) return found;
    throw new InputError(`There is no benchmark "${name}", or its files are at fault. See the overview.`);
  }
}
