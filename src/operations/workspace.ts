import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Benchmark, declareBenchmark, loadBenchmark } from "../benchmark/benchmark.ts";
import { findProjectRoot, loadProject, looseProject, type Project } from "../benchmark/project.ts";
import { createGuard, type Guard, isWithin } from "../benchmark/trust.ts";
import { type Media, openMedia } from "../media/media.ts";
import { reservedEndpointName, resolveModel } from "../models/catalogue.ts";
import type { Model } from "../models/model.ts";
import { IN_MEMORY } from "../store/database.ts";
import { takeLock } from "../store/lock.ts";
import { Store } from "../store/store.ts";
import { obtain } from "../support/collections.ts";
import { isFolder } from "../support/disk.ts";
import { InputError } from "../support/problems.ts";

export interface ProjectOptions {
  /** The project's folder, or one inside it. Default: the working directory. */
  project?: string;
}

/** A project with everything that an operation may open in it, each opened once and on first use. */
export class Workspace {
  readonly project: Project;
  readonly guard: Guard;
  readonly media: Media;
  /** Where foliobench keeps its own files. */
  readonly stateFolder: string;
  readonly storeFile: string;
  /** The files and folders that benchmarks have named so far. */
  readonly inputs: Set<string> = new Set();
  readonly openedAt: number = Date.now();
  /** The ids of calls that a batch or a queued job will answer. Planning finds them. */
  held: ReadonlySet<string> = new Set();
  /** Programs that run as long as the workspace, by name. */
  readonly processes: Map<string, { close(): Promise<void> }> = new Map();
  readonly #models = new Map<string, Model>();
  readonly #benchmarks = new Map<string, Promise<Benchmark>>();
  #store: Store | undefined;
  readonly #unlocks: (() => void)[] = [];
  #role: "reader" | "writer" | "spender" | "worker" | "storeless worker" = "reader";

  constructor(project: Project, guard: Guard = createGuard(project.root)) {
    const reserved = Object.keys(project.config.endpoints).find(reservedEndpointName);
    if (reserved) {
      const message = `"${reserved}" belongs to a built-in provider. Give your endpoint another name.`;
      throw new InputError(message, project.placeOf("endpoints", reserved));
    }
    this.project = project;
    this.guard = {
      ...guard,
      admit: (path, place) => {
        guard.admit(path, place);
        this.inputs.add(path);
      },
    };
    this.stateFolder = join(project.root, ".foliobench");
    this.media = openMedia(join(this.stateFolder, "cache"));
    const moved = project.env.FOLIOBENCH_STORE;
    const isOwn = project.ownVariables.includes("FOLIOBENCH_STORE");
    const place = moved ? resolve(isOwn ? project.root : ".", moved) : join(this.stateFolder, "results.db");
    this.storeFile = isFolder(place) ? join(place, "results.db") : place;
    if (isOwn && !isWithin(project.root, place))
      guard.require({ kind: "store", target: place }, { file: join(project.root, ".env") });
  }

  readonly models = (id: string): Model => obtain(this.#models, id, () => resolveModel(id, this.access));

  get modelIds(): string[] {
    return [...this.#models.keys()];
  }

  get access(): { endpoints: Record<string, string>; env: Project["env"] } {
    return { endpoints: this.project.config.endpoints, env: this.project.env };
  }

  /** For reading. Where nothing is stored yet it is an empty one, and no file is made. */
  get store(): Store {
    this.#store ??= new Store(
      this.#role !== "storeless worker" && existsSync(this.storeFile) ? this.storeFile : IN_MEMORY,
    );
    return this.#store;
  }

  get isSpending(): boolean {
    return this.#role === "spender";
  }

  get isWorker(): boolean {
    return this.#role.endsWith("worker");
  }

  /** Makes `store` the project's file, for adding to. */
  openForWriting(): Store {
    if (this.#role === "reader") {
      if (!existsSync(this.storeFile)) this.#keepOutOfGit();
      // One that is open on the file already stays, as ledgers may rest on it.
      if (this.#store?.file !== this.storeFile) this.#store = new Store(this.storeFile);
      this.#role = "writer";
    }
    return this.store;
  }

  /** As `openForWriting`, and no other process may send requests until this workspace is closed. */
  openForSpending(): Store {
    if (!this.isSpending) this.lock(this.storeFile);
    this.openForWriting();
    this.#role = "spender";
    return this.store;
  }

  /**
   * A cluster worker never writes to the store. One with no frozen plan reads it first, and shares the
   * right to spend with its fellow shards alone.
   */
  becomeWorker({ readsStore }: { readsStore: boolean }): void {
    if (readsStore) this.lock(this.storeFile, "shared");
    this.#role = readsStore ? "worker" : "storeless worker";
    this.#store?.close();
    this.#store = undefined;
  }

  /** Holds a lock until this workspace is closed. */
  lock(name: string, kind: "exclusive" | "shared" = "exclusive"): void {
    this.#unlocks.push(takeLock(`${name}.lock`, kind));
  }

  #keepOutOfGit(): void {
    try {
      mkdirSync(this.stateFolder, { recursive: true });
      writeFileSync(join(this.stateFolder, ".gitignore"), "*\n");
    } catch {
      // A read-only project can still be run with its store elsewhere.
    }
  }

  benchmark(name: string): Promise<Benchmark> {
    return obtain(this.#benchmarks, name, async () =>
      loadBenchmark(declareBenchmark(this.project, name, this.guard), (paths) => this.media.inspect(paths)),
    );
  }

  /** Does `work`, and closes the workspace however that ends. */
  async use<T>(work: (workspace: Workspace) => T | Promise<T>): Promise<T> {
    try {
      return await work(this);
    } finally {
      await this.close();
    }
  }

  async close(): Promise<void> {
    await Promise.all(
      [this.media, ...this.#models.values(), ...this.processes.values()].map((open) => open.close()),
    );
    this.#store?.close();
    for (const unlock of this.#unlocks) unlock();
  }
}

export async function withWorkspace<T>(
  { project = process.cwd() }: ProjectOptions,
  work: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  return new Workspace(loadProject(project)).use(work);
}

/** The project around `start`, or that folder itself, for work that needs no project. */
export function projectAround(start = process.cwd()): Project {
  return looseProject(findProjectRoot(start) ?? start);
}
