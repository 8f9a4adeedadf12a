import type { Command } from "commander";
import { count } from "../../support/words.ts";
import { withExamples } from "../options.ts";
import { show } from "../output.ts";

export function define(command: Command): void {
  command
    .option(
      "--batches",
      "instead, give up batches that the provider no longer has, so that they are asked again",
    )
    .action(async (flags: { batches?: boolean; json?: boolean }) => {
      const { discardAdhoc, discardBatches } = await import("../../operations/discard.ts");
      show(await (flags.batches ? discardBatches() : discardAdhoc()), flags, ({ discarded }) => [
        flags.batches
          ? `Gave up ${count(discarded, "batch", "batches")}.`
          : `Deleted ${count(discarded, "ad-hoc answer")}.`,
      ]);
    });
  withExamples(command, "discard");
}
