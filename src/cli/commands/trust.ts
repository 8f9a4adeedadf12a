import type { Command } from "commander";
import { withExamples } from "../options.ts";
import { note, show } from "../output.ts";
import { askYesOrNo, isInteractive } from "../questions.ts";

export function define(command: Command): void {
  command
    .option("-y, --yes", "approve without being asked")
    .action(async (flags: { yes?: boolean; json?: boolean }) => {
      const { trust } = await import("../../operations/trust.ts");
      const confirm = (requests: string[]): Promise<boolean> => {
        note(["This project wants to:", ...requests.map((request) => `  ${request}`)].join("\n"));
        return askYesOrNo("Allow this?");
      };
      const result = await trust({ confirm: isInteractive() && !flags.yes ? confirm : undefined });
      show(result, flags, ({ approved, keys }) => [
        approved.length === 0 ? "This project needs no further approval." : "This project may now:",
        ...approved.map(({ description }) => `  ${description}`),
        ...keys.map(({ variable, address }) => `${variable}, if set, goes to ${address}`),
      ]);
    });
  withExamples(command, "trust");
}
