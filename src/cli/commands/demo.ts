import { join } from "node:path";
import type { Command } from "commander";
import { withExamples } from "../options.ts";
import { nearPath, note, show } from "../output.ts";

export function define(command: Command): void {
  command
    .argument("[folder]", "where to put the sample (default: foliobench-demo)")
    .action(async (folder: string | undefined, flags: { json?: boolean }) => {
      const { demo } = await import("../../operations/demo.ts");
      const { noteSpending, watching } = await import("../spending.ts");
      const { rankingLines } = await import("../views/ranking.ts");
      note("Reading a synthetic sample with the embedded Tesseract. Nothing leaves this computer.");
      const result = await watching((watch) => demo({ folder, ...watch }));
      noteSpending(result, result.unanswered);
      const here = nearPath(result.folder);
      show(result, flags, () => [
        ...rankingLines(result.benchmarks),
        "",
        `The sample project is in ${here}. To see how a hosted model compares:`,
        `  1. Put your key in ${join(here, ".env")}, as OPENAI_API_KEY=... (or ANTHROPIC_, GEMINI_, MISTRAL_).`,
        "  2. In that folder, run: foliobench run -m openai/gpt-5-mini",
        "It shows an estimate first, and asks before it spends more than $1.",
        ...(result.report
          ? [
              "",
              `To see each scan beside every answer, open the report in a browser: ${nearPath(result.report)}`,
            ]
          : []),
      ]);
    });
  withExamples(command, "demo", "demo ~/trial");
}
