import type { Command } from "commander";
import { type SelectionFlags, withExamples, withSelection } from "../options.ts";
import { noteProblems, show } from "../output.ts";

export function define(command: Command): void {
  withSelection(command.argument("[benchmark...]", "default: all")).action(
    async (benchmarks: string[], flags: SelectionFlags) => {
      const { status } = await import("../../operations/status.ts");
      const { statusLines } = await import("../views/status.ts");
      const result = await status({ ...flags, benchmarks, models: flags.model });
      noteProblems(result.warnings);
      show(result, flags, statusLines);
    },
  );
  withExamples(command, "status", "status letters -m openai/gpt-5-mini");
}
