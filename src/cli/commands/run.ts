import { type Command, Option } from "commander";
import type { RunOptions } from "../../operations/run.ts";
import {
  repeatable,
  type SelectionFlags,
  scoringOption,
  type VariantFlags,
  wholeNumber,
  withDelivery,
  withExamples,
  withSelection,
  withShuffling,
  withSpending,
  withVariants,
} from "../options.ts";
import { show } from "../output.ts";

interface Flags extends SelectionFlags, VariantFlags, Omit<RunOptions, "where"> {
  task?: string[];

  seed?: number;
  pick?: boolean;
  plan?: string;
}

export function define(command: Command): void {
  withVariants(withSelection(command.argument("[benchmark...]", "default: all")))
    .option("--task <ids>", "a task id or range from Stanford's mapping, such as 17 or 0-500", repeatable)

    .option("--limit <n>", "only the first n items of each benchmark", wholeNumber(1));
  withShuffling(command)
    .option("--pick", "choose tests and models from a searchable list")
    .option("--regenerate", "ask again, keeping the earlier answers as history")
    .option("--adhoc", 'keep the answers out of rankings; "foliobench discard" deletes them')
    .addOption(scoringOption())
    .addOption(new Option("--plan <folder>", "the frozen plan of a Slurm job").hideHelp());
  withDelivery(withSpending(command)).action(async (benchmarks: string[], flags: Flags) => {
    const { noteCarried, showDryRun, watching } = await import("../spending.ts");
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
    if (flags.dryRun) return showDryRun(result, flags, () => estimateLines(result.estimate));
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
