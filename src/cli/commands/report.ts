import type { Command } from "commander";
import type { ReportOptions, ReportResult } from "../../operations/report.ts";
import { scoringOption, withExamples } from "../options.ts";
import { nearPath, noteProblems, show } from "../output.ts";

function contentsOf({ kind, hasScans }: ReportResult): string {
  if (kind !== "pages") return "It holds scores only: no scans, truth or replies.";
  return hasScans
    ? "Its folder contains your scans, the truth and every reply. To share it without the scans, add --no-scans."
    : "Its folder contains no scans, but it does contain the truth and every reply.";
}

export function define(command: Command): void {
  command
    .argument("[benchmark...]", "default: all")
    .option(
      "-o, --out <path>",
      "a folder, or a file ending in .html (one-file summary), .md or .tex (default: report)",
    )
    .option("--no-scans", "leave the documents out")
    .addOption(scoringOption())
    .action(async (benchmarks: string[], flags: ReportOptions & { json?: boolean }) => {
      const { report } = await import("../../operations/report.ts");
      const result = await report({ ...flags, benchmarks });
      noteProblems(result.warnings);
      show(result, flags, () => [`Wrote ${nearPath(result.file)}`, contentsOf(result)]);
    });
  withExamples(
    command,
    "report",
    "report --out site --no-scans",
    "report letters --out summary.html",
    "report --out tables.tex",
  );
}
