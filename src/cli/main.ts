#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { Command } from "commander";
import { COMMANDS } from "./command-table.ts";
import { reportFailure } from "./output.ts";

const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));
const program = new Command("foliobench")
  .description("Find out which model or OCR pipeline reads your scans well enough, and at what cost.")
  .version(version)
  .exitOverride()
  .addHelpText(
    "after",
    "\nExamples:\n  foliobench demo          try it on a sample, with no key\n  foliobench run --help    more about one command",
  );

// A reader that has seen enough, such as `head`, is no error.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

const words = process.argv.slice(2);
const wanted = words[0] === "help" ? words[1] : words[0];
try {
  for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
    const command = program.command(name).description(summary);
    if (name !== wanted) continue;
    (await load()).define(command);
    command.option("--json", "print the result as one JSON value");
    command.showHelpAfterError(`See "foliobench ${name} --help".`);
  }
  await program.parseAsync(words.length === 0 ? ["--help"] : words, { from: "user" });
} catch (cause) {
  process.exitCode = reportFailure(cause, words.includes("--json"));
}
