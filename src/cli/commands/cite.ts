import type { Command } from "commander";
import type { CiteOptions } from "../../operations/cite.ts";
import { type SelectionFlags, scoringOption, withExamples, withSelection } from "../options.ts";
import { note, noteProblems, show } from "../output.ts";

export function define(command: Command): void {
  withSelection(command.argument("[benchmark...]", "default: all"))
    .option("-o, --out <file>", "write the provenance record to this JSON file")
    .addOption(scoringOption())
    .action(async (benchmarks: string[], flags: SelectionFlags & CiteOptions) => {
      const { cite } = await import("../../operations/cite.ts");
      const { record, warnings } = await cite({ ...flags, benchmarks, models: flags.model });
      noteProblems(warnings);
      // Not wrapped, so that a paragraph is pasted as one.
      show(record, flags, () => [record.benchmarks.map(({ paragraph }) => paragraph).join("\n\n")]);
      if (flags.out) note(`\nThe provenance record is in ${flags.out}.`);
      else if (!flags.json) note("\nAdd --out provenance.json for the record to publish with it.");
    });
  withExamples(command, "cite letters --out provenance.json", "cite letters -m openai/gpt-5-mini");
}
