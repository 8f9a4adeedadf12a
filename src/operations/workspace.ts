import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Benchmark, declareBenchmark, loadBenchmark } from "../benchmark/benchmark.ts";
import { isFolder, loadProject, type Project } from "../benchmark/project.ts";
import { createGuard, type Guard } from "../benchmark/trust.ts";
import { type Media, openMedia } from "../media/media.ts";
import { reservedEndpointName, resolveModel } from "../models/catalogue.ts";
import type { Model } from "../models/model.ts";
import { IN_MEMORY, lockForSpending } from "../store/database.ts";
import { Store } from "../store/store.ts";
import { obtain } from "../support/collections.ts";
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
  readonly #models = new Map<string, Model>();
  readonly #benchmarks = new Map<string, Promise<Benchmark>>();
  #store: Store | undefined;
  #unlock: (() => void) | undefined;

  constructor(project: Project, guard: Guard = createGuard(project.root)) {
    const reserved = Object.keys(project.config.endpoints).find(reservedEndpointName);
    if (reserved) {
      const message = `"${reserved}" belongs to a built-in provider. Give your endpoint another name.`;
      throw new InputError(message, project.placeOf("endpoints", reserved));
    }
    this.project = project;
    this.guard = guard;
    this.stateFolder = join(project.root, ".foliobench");
    this.media = openMedia(join(this.stateFolder, "cache"));
    const moved = project.env.FOLIOBENCH_STORE;
    const isOwn = project.ownVariables.includes("FOLIOBENCH_STORE");
    const place = moved ? resolve(isOwn ? project.root : ".", moved) : join(this.stateFolder, "results.db");
    this.storeFile = isFolder(place) ? join(place, "results.db") : place;
  }

  readonly models = (id: string): Model => obtain(this.#models, id, () => resolveModel(id, this.access));

  get access(): { endpoints: Record<string, string>; env: Project["env"] } {
    return { endpoints: this.project.config.endpoints, env: this.project.env };
  }

  /** For reading. Where nothing is stored yet it is an empty one, and no file is made. */
  get store(): Store {
    this.#store ??= new Store(existsSync(this.storeFile) ? this.storeFile : IN_MEMORY);
    return this.#store;
  }

  /** Makes `store` the project's file, for adding to. */
  openForWriting(): Store {
    if (!existsSync(this.stateFolder) || !existsSync(this.storeFile)) this.#keepOutOfGit();
    this.#store?.close();
    this.#store = undefined;
    this.#store = new Store(this.storeFile);
    return this.#store;
  }

  /** As `openForWriting`, and no other process may send requests until this workspace is closed. */
  openForSpending(): Store {
    if (this.#unlock) return this.store;
    this.#unlock = lockForSpending(this.storeFile);
    return this.openForWriting();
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

  async close(): Promise<void> {
    await Promise.all([this.media, ...this.#models.values()].map((open) => open.close()));
    this.#store?.close();
    this.#unlock?.();
  }
}

export async function withWorkspace<T>(
  { project = process.cwd() }: ProjectOptions,
  work: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  const workspace = new Workspace(loadProject(project));
  try {
    return await work(workspace);
  } finally {
    await workspace.close();
  }
}
