import type { Command } from "commander";
import { withExamples } from "../options.ts";
import { show } from "../output.ts";

export function define(command: Command): void {
  command
    .argument("[provider...]", "default: those with a key, and your endpoints")
    .option("--all", "also list models that take no images")
    .action(async (providers: string[], flags: { all?: boolean; json?: boolean }) => {
      const { models } = await import("../../operations/models.ts");
      const { modelLines } = await import("../views/models.ts");
      const result = await models({ providers });
      show(result, flags, () => modelLines(result.providers, flags));
      if (result.providers.some(({ error }) => error)) process.exitCode = 1;
    });
  withExamples(command, "models", "models openrouter --all");
}
