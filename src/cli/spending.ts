import type { Carried } from "../operations/running/carry-out.ts";
import type { Spending, SpendingOptions } from "../operations/running/spend.ts";
import { count, dollars } from "../support/words.ts";
import { nearPath, note, problemLine, show } from "./output.ts";
import { Progress } from "./progress.ts";
import { askYesOrNo, isInteractive } from "./questions.ts";
import { batchLine } from "./views/batches.ts";
import { estimateLines } from "./views/estimate.ts";

/** With nobody there to press Ctrl-C again, replies on their way get this long. */
const GRACE_MS = 1000;
/** npm passes on a Ctrl-C that the terminal has already delivered. */
const SAME_PRESS_MS = 200;

type Watching = Required<Pick<SpendingOptions, "signal" | "abandon" | "onEvent">> &
  Pick<SpendingOptions, "confirm">;

/** Runs an operation that sends requests, with its estimate, question, progress and Ctrl-C. */
export async function watching<T>(
  operation: (options: Watching) => Promise<T>,
  { dryRun }: { dryRun?: boolean } = {},
): Promise<T> {
  const progress = new Progress();
  const [stop, abandon] = [new AbortController(), new AbortController()];
  let firstPress: number | undefined;
  const interrupt = (signal: string): void => {
    if (firstPress !== undefined) {
      if (performance.now() - firstPress > SAME_PRESS_MS) abandon.abort();
      return;
    }
    firstPress = performance.now();
    stop.abort();
    const canWait = signal === "SIGINT" && isInteractive();
    progress.say(
      canWait
        ? "Stopping. Waiting for replies that are already paid for; Ctrl-C again gives them up."
        : "Stopping.",
    );
    if (!canWait) setTimeout(() => abandon.abort(), GRACE_MS).unref();
  };
  const signals = ["SIGINT", "SIGTERM"];
  try {
    return await operation({
      signal: stop.signal,
      abandon: abandon.signal,
      confirm: isInteractive() ? askYesOrNo : undefined,
      onEvent(event) {
        if (event.type === "warning") progress.say(problemLine(event.problem));
        else if (event.type === "batch") progress.say(batchLine(event.batch));
        else if (event.type !== "estimate") progress.update(event);
        // A dry run's estimate is its result, and goes to stdout.
        else if (!dryRun) progress.say(estimateLines(event.estimate).join("\n"));
        // Until the first request there is nothing to lose, and Ctrl-C simply ends the process.
        if (event.type === "start")
          for (const signal of signals) process.off(signal, interrupt).on(signal, interrupt);
      },
    });
  } finally {
    progress.end();
    for (const signal of signals) process.off(signal, interrupt);
  }
}

export function showDryRun<T>(result: T, flags: { json?: boolean }, describe: (result: T) => string[]): void {
  show(result, flags, describe);
  note("Nothing was sent.");
}

const STOPS: Record<NonNullable<Spending["stoppedBy"]>, string> = {
  user: "Stopped.",
  budget: "The budget does not cover more.",
  overrun: "Stopped, because this is costing more than estimated. The next run shows a better estimate.",
};

/** Says how the work ended, and sets the exit status. */
export function noteSpending(
  { sent, failed, submitted, costUsd, stoppedBy }: Spending,
  unanswered: number,
  errorsAt = '"foliobench status"',
): void {
  if (sent + failed > 0) {
    const cost = sent === 0 ? "" : costUsd === null ? ", at an unknown cost" : `, for ${dollars(costUsd)}`;
    note(
      `${count(sent, "request")} answered${cost}${failed > 0 ? `; ${count(failed, "request")} failed` : ""}.`,
    );
  }
  if (submitted > 0)
    note(
      `${count(submitted, "request")} submitted as a batch. It may take a day; "status", or this command again, collects it.`,
    );
  if (unanswered === 0) return;
  const reason = stoppedBy ? `${STOPS[stoppedBy]} ` : "";
  const why = failed > 0 ? ` ${errorsAt} shows the errors.` : "";
  note(
    `${reason}Still missing: ${count(unanswered, "answer")}. Run again to go on; nothing is asked twice.${why}`,
  );
  process.exitCode = 1;
}

/** As `noteSpending`, for work that may have gone to a cluster. */
export function noteCarried(carried: Carried, errorsAt?: string): void {
  const { job, unanswered } = carried;
  if (job) {
    note(`Submitted Slurm job ${job.id} with ${count(job.shards, "shard")}: ${nearPath(job.script)}`);
    note('"foliobench status" shows the queue and merges what has arrived.');
  }
  noteSpending(carried, unanswered, errorsAt);
}
