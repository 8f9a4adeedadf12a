import { setTimeout as sleep } from "node:timers/promises";
import type { Written } from "../../formats/mongodb/connection.ts";
import { workerPool } from "../../media/worker-pool.ts";
import { Outbox } from "../../store/outbox.ts";
import { obtain } from "../../support/collections.ts";
import { messageOf, warning } from "../../support/problems.ts";
import { count } from "../../support/words.ts";
import type { SpendingOptions } from "../running/spend.ts";
import type { Workspace } from "../workspace.ts";
import { databaseOf, URI_VARIABLE } from "./connect.ts";

const BATCH = 500;
const PAUSE_MS = 1000;
/** When the work is done, a database that takes nothing for this long is not waited for. */
const GRACE_MS = 3000;

/**
 * Where the project asks for it, copies stored answers to MongoDB until the workspace is closed. The store is
 * the queue, so the work never waits for the database, and what an outage or a crash leaves is sent next time.
 */
export function pushAlongside(workspace: Workspace, { signal, onEvent }: SpendingOptions): void {
  if (!workspace.project.config.mongodb.push || !workspace.isSpending) return;
  const warn = (message: string): void => onEvent?.({ type: "warning", problem: warning(message) });
  const giveUp = (cause: unknown): void =>
    warn(`Answers are stored here, but not pushed: ${messageOf(cause)}`);
  obtain(workspace.processes, "push to MongoDB", () => {
    const started = startPushing(workspace, warn, signal).catch(giveUp);
    return { close: async () => (await started)?.().catch(giveUp) };
  });
}

/** Resolves to the function that ends it. */
async function startPushing(
  workspace: Workspace,
  warn: (message: string) => void,
  interrupted: AbortSignal | undefined,
): Promise<() => Promise<void>> {
  const { address } = await databaseOf(workspace);
  const uri = workspace.project.env[URI_VARIABLE]?.trim();
  const outbox = new Outbox(workspace.store.database, address);
  const thread = workerPool("formats/mongodb/push-worker.js");
  const ending = new AbortController();
  let [batches, isDown, isOver] = [0, false, false];

  const sendAll = async (): Promise<void> => {
    for (let next = outbox.next(BATCH); next.records.length > 0; next = outbox.next(BATCH)) {
      const { tooLarge } = await thread.run<Written>("push", { uri, records: next.records });
      if (isOver) return;
      if (tooLarge > 0) warn(`${count(tooLarge, "answer")} over MongoDB's limit of 16 MB cannot be pushed.`);
      next.sent();
      batches++;
      isDown = false;
    }
  };
  const pushing = (async () => {
    for (let isLast = false; !isLast && !isOver; ) {
      await sleep(PAUSE_MS, undefined, ending).catch(() => undefined);
      isLast = ending.signal.aborted;
      await sendAll().catch((cause) => {
        if (!isDown && !isOver) warn(`The run goes on without pushing. ${messageOf(cause)}`);
        isDown = true;
      });
    }
    return "done";
  })();

  return async () => {
    ending.abort();
    for (let before = -1; before < batches && !(before >= 0 && interrupted?.aborted); ) {
      before = batches;
      if (await Promise.race([pushing, sleep(isDown ? 0 : GRACE_MS, undefined, { ref: false })])) break;
    }
    isOver = true;
    await thread.close();
    const { waiting } = outbox;
    if (waiting > 0) {
      warn(
        `${count(waiting, "answer is", "answers are")} stored here and not yet in ${address}. The next run pushes what is missing.`,
      );
    }
  };
}
