import { Command } from "commander";
import { VERSION } from "../support/version.ts";
import { COMMANDS } from "./command-table.ts";

/** The command line, with the options and action of `wanted` alone, so that no other command is loaded. */
export async function programFor(wanted: string | undefined): Promise<Command> {
  const program = new Command("foliobench")
    .description("Find out which model or OCR pipeline reads your scans well enough, and at what cost.")
    .version(VERSION)
    .exitOverride()
    .addHelpText(
      "after",
      "\nExamples:\n  foliobench demo          try it on a sample, with no key\n  foliobench run --help    more about one command",
    );
  for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(summary);
    if (name !== wanted) continue;
    (await load()).define(command);
    command.option("--json", "print the result as one JSON value");
    command.showHelpAfterError(`See "foliobench ${name} --help".`);
  }
  return program;
}
