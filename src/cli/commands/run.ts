import { type Command, Option } from "commander";
import type { RunOptions } from "../../operations/run.ts";
import {
  repeatable,
  type SelectionFlags,
  scoringOption,
  wholeNumber,
  withDelivery,
  withExamples,
  withSelection,
  withSpending,
} from "../options.ts";
import { note, show } from "../output.ts";

interface Flags extends SelectionFlags, Omit<RunOptions, "where"> {
  test?: string[];
  task?: string[];
  prompt?: string[];
  seed?: number;
  pick?: boolean;
  plan?: string;
}

export function define(command: Command): void {
  withSelection(command.argument("[benchmark...]", "default: all"))
    .option("--test <id>", "a named configuration from foliobench.yaml; may be repeated", repeatable)
    .option("--task <ids>", "a task id or range from Stanford's mapping, such as 17 or 0-500", repeatable)
    .option("--prompt <name>", "only this prompt variant; may be repeated", repeatable)
    .option("--repeats <n>", "ask each item this many times", wholeNumber(1))
    .option("--limit <n>", "only the first n items of each benchmark", wholeNumber(1))
    .option("--shuffle", "take items in a random order; with --limit, a sample")
    .addOption(
      new Option("--seed <n>", "the seed of that order (default: 1)")
        .argParser(wholeNumber(0))
        .implies({ shuffle: true }),
    )
    .option("--pick", "choose tests and models from a searchable list")
    .option("--regenerate", "ask again, keeping the earlier answers as history")
    .option("--adhoc", 'keep the answers out of rankings; "foliobench discard" deletes them')
    .addOption(scoringOption())
    .addOption(new Option("--plan <folder>", "the frozen plan of a Slurm job").hideHelp());
  withDelivery(withSpending(command)).action(async (benchmarks: string[], flags: Flags) => {
    const { noteCarried, watching } = await import("../spending.ts");
    const { plan, shard } = flags;
    if (plan && shard) {
      const { runShard } = await import("../../operations/run-shard.ts");
      return noteCarried(await watching((watch) => runShard({ plan, shard: shard.number, ...watch })));
    }
    const { run } = await import("../../operations/run.ts");
    const { rankingLines } = await import("../views/ranking.ts");
    const { estimateLines } = await import("../views/estimate.ts");
    const picked = flags.pick ? await (await import("../picker.ts")).pickContenders(benchmarks) : undefined;
    const models = [...(flags.model ?? []), ...(picked?.models ?? [])];
    const tests = [...(flags.test ?? []), ...(picked?.tests ?? [])];
    const { prompt: prompts, task: tasks, seed: shuffle = flags.shuffle } = flags;
    const options = { ...flags, benchmarks, models, tests, tasks, prompts, shuffle };
    const result = await watching((watch) => run({ ...options, ...watch }), flags);
    if (flags.dryRun) {
      show(result, flags, ({ estimate }) => estimateLines(estimate));
      return note("Nothing was sent.");
    }
    show(result, flags, () => rankingLines(result.benchmarks));
    noteCarried(result);
  });
  withExamples(
    command,
    "run",
    "run letters -m openai/gpt-5-mini --limit 10 --dry-run",
    "run --repeats 3 --budget 5",
  );
}
