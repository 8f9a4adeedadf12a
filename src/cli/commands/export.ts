import { sep } from "node:path";
import type { Command } from "commander";
import type { ExportOptions } from "../../operations/export.ts";
import { type SelectionFlags, scoringOption, shapeOption, withExamples, withSelection } from "../options.ts";
import { noteProblems, show } from "../output.ts";

export function define(command: Command): void {
  withSelection(command)
    .argument("<format>", "csv, xlsx, jsonl, pages, rise, stanford, hssbench or mongodb")
    .argument("[benchmark...]", "default: all")
    .option("-o, --out <path>", "the file or folder to write")
    .addOption(scoringOption())
    .addOption(shapeOption())
    .action(async (format: string, benchmarks: string[], flags: SelectionFlags & ExportOptions) => {
      const { exportTo } = await import("../../operations/export.ts");
      const result = await exportTo({ ...flags, format, benchmarks, models: flags.model });
      noteProblems(result.warnings);
      show(result, flags, ({ summary }) => [summary.replaceAll(process.cwd() + sep, "")]);
    });
  withExamples(command, "export xlsx --out results.xlsx", "export jsonl --out answers.jsonl");
}
