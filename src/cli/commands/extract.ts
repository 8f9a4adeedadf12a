import { type Command, InvalidArgumentError } from "commander";
import type { ExtractOptions } from "../../operations/extract.ts";
import { wholeNumber, withDelivery, withExamples, withSpending } from "../options.ts";
import { note, noteProblems, show } from "../output.ts";

type Flags = Omit<ExtractOptions, "benchmark" | "documents"> & { json?: boolean };

function onlyOne(name: string, earlier: string | undefined): string {
  if (earlier === undefined) return name;
  throw new InvalidArgumentError("Name one contender. To combine several, list a vote in foliobench.yaml.");
}

export function define(command: Command): void {
  command
    .argument("<benchmark>", "whose prompt and fields are used")
    .argument("<documents>", "the folder of the collection")
    .requiredOption("-o, --out <file>", "the table to write: .csv, .xlsx or .jsonl")
    .option("-m, --model <name>", "a contender, vote or cascade by its id, or provider/name", onlyOne)
    .option(
      "--repeats <n>",
      "ask each item this many times, and flag what differs (default: 1)",
      wholeNumber(1),
    )
    .option("--limit <n>", "only the first n items", wholeNumber(1))
    .option("--sample <n>", "draw n items at random for checking", wholeNumber(1))
    .option("--seed <n>", "the seed of that sample (default: 1)", wholeNumber(0));
  withDelivery(withSpending(command)).action(async (benchmark: string, documents: string, flags: Flags) => {
    const { noteCarried, showDryRun, watching } = await import("../spending.ts");
    const { extract } = await import("../../operations/extract.ts");
    const { extractionLines, outlookLines } = await import("../views/extraction.ts");
    const result = await watching((watch) => extract({ ...flags, benchmark, documents, ...watch }), flags);
    if (flags.dryRun) return showDryRun(result, flags, outlookLines);
    noteProblems(result.output?.warnings ?? []);
    show(result, flags, extractionLines);
    noteCarried(result, result.output ? 'The column "problem"' : undefined);
    if (!result.output)
      note(
        `${flags.out} is written when you run this again${flags.shard ? " without --shard" : ""}, once the answers are in.`,
      );
    else if (result.unreadable > 0) process.exitCode = 1;
  });
  withExamples(
    command,
    "extract letters ~/archive --out letters.xlsx -m openai/gpt-5-mini --dry-run",
    "extract letters ~/archive --out letters.csv -m my-vote --budget 40 --sample 100",
  );
}
