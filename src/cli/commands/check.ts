import type { Command } from "commander";
import { type SelectionFlags, withExamples, withSelection } from "../options.ts";
import { show } from "../output.ts";

export function define(command: Command): void {
  withSelection(command.argument("[benchmark...]", "default: all"))
    .option("--submission", "also check what sharing needs: licence, credits, README, size, paired files")
    .action(async (benchmarks: string[], flags: SelectionFlags & { submission?: boolean }) => {
      const { check } = await import("../../operations/check.ts");
      const { checkLines } = await import("../views/check.ts");
      const options = { ...flags, benchmarks, models: flags.model };
      const result = await check(options);
      show(result, flags, () => checkLines(result, options));
      if (!result.ok) process.exitCode = 2;
    });
  withExamples(command, "check", "check letters -m openai/gpt-5-mini", "check letters --submission");
}
