import type { BatchStatus } from "../../operations/running/batches.ts";
import { count } from "../../support/words.ts";

export function batchLine({ model, submittedAt, requests, state, done, reason }: BatchStatus): string {
  const news = {
    running: `is still running (${done} done).`,
    collected: `has ended with ${count(done, "answer")}, now stored.${reason ? ` ${reason}` : ""}`,
    unsent: "never reached the provider, so its requests are still to be asked.",
    unknown: `could not be checked, and is not sent again. ${reason}`,
  };
  return `The batch of ${count(requests, "request")} to ${model} (${submittedAt.slice(0, 16).replace("T", " ")} UTC) ${news[state]}`;
}
