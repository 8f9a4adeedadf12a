import type { Command } from "commander";
import { count } from "../../support/words.ts";
import { withExamples } from "../options.ts";
import { show } from "../output.ts";

export function define(command: Command): void {
  command.action(async (flags: { json?: boolean }) => {
    const { discardAdhoc } = await import("../../operations/discard.ts");
    show(await discardAdhoc(), flags, ({ discarded }) => [`Deleted ${count(discarded, "ad-hoc answer")}.`]);
  });
  withExamples(command, "discard");
}
