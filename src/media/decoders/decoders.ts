import { InputError } from "../../support/problems.ts";
import { workerPool } from "../worker-pool.ts";
import type { Outcome, Tasks } from "./worker.ts";

type Result<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>;

/** The WebAssembly decoders (PDF, HEIC, JPEG 2000), in workers. */
export interface Decoders {
  run<Name extends keyof Tasks>(name: Name, ...values: Parameters<Tasks[Name]>): Promise<Result<Name>>;
  close(): Promise<void>;
}

export function openDecoders(): Decoders {
  const pool = workerPool("media/decoders/worker.js");
  return {
    async run<Name extends keyof Tasks>(name: Name, ...values: unknown[]): Promise<Result<Name>> {
      const outcome = await pool.run<Outcome<Result<Name>>>("perform", { name, values });
      if ("refusal" in outcome) throw new InputError(outcome.refusal);
      return outcome.value;
    },
    close: pool.close,
  };
}
