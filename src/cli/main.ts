#!/usr/bin/env node
import { reportFailure } from "./output.ts";
import { programFor } from "./program.ts";

// A reader that has seen enough, such as `head`, is no error.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

const words = process.argv.slice(2);
try {
  const program = await programFor(words[0] === "help" ? words[1] : words[0]);
  await program.parseAsync(words.length === 0 ? ["--help"] : words, { from: "user" });
} catch (cause) {
  process.exitCode = reportFailure(cause, words.includes("--json"));
}
