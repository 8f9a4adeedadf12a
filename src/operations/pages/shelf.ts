import type { Ledger } from "../../answers/answer.ts";
import type { Board } from "../../run/board.ts";
import { InputError, type Problem } from "../../support/problems.ts";
import { distinctProblems, gatherBoards } from "../boards.ts";
import type { Workspace } from "../workspace.ts";
import { Memory } from "./memory.ts";
import { type ScoredBoard, scoreBoard } from "./scored-board.ts";

/** A board, with whatever has been worked out from it. It is replaced when its truth or answers change. */
export class OpenBoard extends Memory {
  readonly workspace: Workspace;
  readonly board: Board;

  constructor(workspace: Workspace, board: Board) {
    super();
    this.workspace = workspace;
    this.board = board;
  }

  ledger(): Promise<Ledger> {
    return this.keep(["ledger"], async () => this.workspace.store.ledger());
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
export class Shelf extends Memory {
  readonly workspace: Workspace;
  readonly boards: OpenBoard[];
  readonly problems: Problem[];
  /** The store's revision before the boards were read, for a shelf whose overview may be kept on disk. */
  readonly revision: string | undefined;

  constructor(workspace: Workspace, benchmarks: OpenBenchmark[], revision?: string) {
    super();
    this.revision = revision;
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
