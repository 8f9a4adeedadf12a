import { availableParallelism } from "node:os";
import type { Tinypool } from "tinypool";

/** Each worker holds a WebAssembly heap, so a machine with very many cores does not get one for each. */
export const WORKERS = Math.min(availableParallelism(), 16);

export interface WorkerPool {
  /** Calls an exported function of the worker. Aborting ends the thread that runs it. */
  run<Result>(name: string, task: unknown, signal?: AbortSignal): Promise<Result>;
  close(): Promise<void>;
}

/** Threads that start on first use and never keep the process alive. `script` is a path within dist/. */
export function workerPool(script: string): WorkerPool {
  let pool: Promise<Tinypool> | undefined;
  const start = async (): Promise<Tinypool> => {
    const { Tinypool } = await import("tinypool");
    const filename = new URL(`../../dist/${script}`, import.meta.url).href;
    return new Tinypool({ filename, minThreads: 0, maxThreads: WORKERS, idleTimeout: 20_000, execArgv: [] });
  };
  return {
    async run(name, task, signal) {
      pool ??= start();
      return (await pool).run(task, { name, signal });
    },
    async close() {
      const closing = pool;
      pool = undefined;
      await (await closing)?.destroy();
    },
  };
}
