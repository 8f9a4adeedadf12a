import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Benchmark, declareBenchmark, loadBenchmark } from "../../benchmark/benchmark.ts";
import { benchmarkFolder, benchmarkNames, loadProject, PROJECT_FILE } from "../../benchmark/project.ts";
import { obtain } from "../../support/collections.ts";
import { Workspace } from "../workspace.ts";
import { pathsBehind, stampOf } from "./file-stamps.ts";
import type { Pulse } from "./page-data.ts";
import { type Progress, progressOf } from "./progress.ts";
import { type OpenBenchmark, openBenchmark, Shelf } from "./shelf.ts";

/** A board counts as running for this long after its last answer. */
const QUIET_MS = 60_000;

/** A workspace that can be told to read a benchmark again. */
class Rereading extends Workspace {
  readonly read = new Map<string, Promise<Benchmark>>();

  override benchmark(name: string): Promise<Benchmark> {
    const inspect = this.media.inspect;
    return obtain(this.read, name, async () =>
      loadBenchmark(declareBenchmark(this.project, name, this.guard), inspect),
    );
  }
}

interface Watched extends OpenBenchmark {
  paths: string[];
  stamp: string;
  /** In the order of `boards`. */
  progress: Progress[];
}

/** Keeps a shelf up to date with the project's files and store, redoing only the benchmarks that changed. */
export class LiveShelf {
  #workspace: Rereading;
  #projectStamp: string;
  #storeStamp = "";
  #revision = "";
  #version = randomUUID();
  #turn: Promise<unknown> = Promise.resolve();
  #shelf: Shelf | undefined;
  readonly #watched = new Map<string, Watched>();
  /** Earlier workspaces, which a request may still be reading. */
  readonly #retired: Workspace[] = [];

  constructor(folder: string) {
    this.#workspace = new Rereading(loadProject(folder));
    this.#projectStamp = this.#stampProject();
  }

  #stampProject(): string {
    const { project, storeFile } = this.#workspace;
    return stampOf([PROJECT_FILE, ".env"].map((name) => join(project.root, name))) + existsSync(storeFile);
  }

  /** Runs steps one after another, so that an edit and a reload never overlap. */
  #inTurn<T>(step: () => Promise<T>): Promise<T> {
    const result = this.#turn.then(step);
    this.#turn = result.catch(() => undefined);
    return result;
  }

  /** The shelf, with the files as they are now. New answers are taken in by `pulse`. */
  current(): Promise<Shelf> {
    return this.#inTurn(() => this.#refresh(false));
  }

  /** Lets `write` change the files of a board's benchmark. */
  change<T>(board: string, write: (shelf: Shelf) => Promise<T>): Promise<T> {
    return this.#inTurn(async () => {
      const shelf = await this.#refresh(false);
      const watched = this.#watched.get(shelf.board(board).board.benchmark.name);
      // Some file systems tell the time too coarsely to show the change.
      if (watched) watched.stamp = "";
      return write(shelf);
    });
  }

  pulse(): Promise<Pulse> {
    return this.#inTurn(async () => {
      await this.#refresh(true);
      const running = [...this.#watched.values()].flatMap(({ boards, progress }) =>
        progress.flatMap(({ done, failed, total, movedAt }, at) =>
          Date.now() - movedAt < QUIET_MS && done + failed < total
            ? [{ board: boards[at]?.board.name ?? "", done, failed, total }]
            : [],
        ),
      );
      return { version: this.#version, running };
    });
  }

  async #refresh(withAnswers: boolean): Promise<Shelf> {
    const before = [...this.#watched.values()].map(({ boards }) => boards);
    if (this.#projectStamp !== this.#stampProject()) await this.#reopen();
    const { project, storeFile } = this.#workspace;
    // Opening the store touches its files, and so comes before their stamp.
    const { store } = this.#workspace;
    const storeStamp = stampOf([storeFile, `${storeFile}-wal`]);
    const hasNewAnswers = withAnswers && storeStamp !== this.#storeStamp;
    if (hasNewAnswers || this.#watched.size === 0) {
      this.#storeStamp = storeStamp;
      this.#revision = store.revision().mark;
    }

    const names = benchmarkNames(project);
    for (const name of this.#watched.keys()) if (!names.includes(name)) this.#watched.delete(name);
    for (const name of names) {
      const known = this.#watched.get(name);
      if (!known || known.stamp !== stampOf(known.paths))
        this.#watched.set(name, await this.#read(name, known));
      else if (hasNewAnswers) await this.#takeInAnswers(name, known);
    }
    const after = names.flatMap((name) => this.#watched.get(name) ?? []);
    const isSame = after.length === before.length && after.every(({ boards }) => before.includes(boards));
    if (!isSame || !this.#shelf) {
      this.#version = randomUUID();
      this.#shelf = new Shelf(this.#workspace, after, this.#revision);
    }
    return this.#shelf;
  }

  async #reopen(): Promise<void> {
    const workspace = new Rereading(loadProject(this.#workspace.project.root));
    this.#retired.push(this.#workspace);
    if (this.#retired.length > 1) await this.#retired.shift()?.close();
    this.#workspace = workspace;
    this.#projectStamp = this.#stampProject();
    this.#watched.clear();
  }

  async #read(name: string, earlier: Watched | undefined): Promise<Watched> {
    const stampBefore = earlier && stampOf(earlier.paths);
    this.#workspace.read.delete(name);
    const opened = await openBenchmark(this.#workspace, name);
    const paths = pathsBehind(benchmarkFolder(this.#workspace.project, name), opened);
    // What changed while it was being read is read again next time.
    const stamp = earlier && stampBefore !== stampOf(earlier.paths) ? "" : stampOf(paths);
    return { ...opened, paths, stamp, progress: opened.boards.map(progressOf) };
  }

  async #takeInAnswers(name: string, known: Watched): Promise<void> {
    const opened = await openBenchmark(this.#workspace, name);
    const progress = opened.boards.map(progressOf);
    const moved = progress.map(({ signature }, at) => signature !== known.progress[at]?.signature);
    if (!moved.includes(true) && progress.length === known.progress.length) return;
    const timed = progress.map((one, at) => ({
      ...one,
      movedAt: moved[at] ? Date.now() : (known.progress[at] ?? one).movedAt,
    }));
    this.#watched.set(name, { ...known, ...opened, progress: timed });
  }

  async close(): Promise<void> {
    await this.#turn;
    await Promise.all([...this.#retired, this.#workspace].map((workspace) => workspace.close()));
  }
}
