import { type Command, Option } from "commander";
import type { RaceOptions, RaceOutcome } from "../../operations/race.ts";
import {
  amount,
  type SelectionFlags,
  scoringOption,
  type VariantFlags,
  wholeNumber,
  withExamples,
  withSelection,
  withSpending,
  withVariants,
} from "../options.ts";
import { note, noteProblems, show } from "../output.ts";

type Flags = SelectionFlags & VariantFlags & Omit<RaceOptions, "where">;

export function define(command: Command): void {
  withVariants(withSelection(command.argument("<benchmark>")))
    .addOption(
      new Option("--replay", "race on stored answers; send nothing").conflicts([
        "dryRun",
        "prompt",
        "repeats",
      ]),
    )
    .option("--seed <n>", "the seed of the order of items (default: 1)", wholeNumber(0))
    .option("--keep-cheap", "keep contenders cheaper than the leader while they could be within 0.05 of it")
    .option("--margin <score>", "the same, with another margin", amount)

    .addOption(scoringOption());
  withSpending(command).action(async (benchmark: string, flags: Flags) => {
    const options = { ...flags, benchmark, models: flags.model, tests: flags.test, prompts: flags.prompt };
    if (!flags.replay) return live(options, flags);
    const { race } = await import("../../operations/race.ts");
    const result = await race(options);
    noteProblems(result.warnings);
    await showRace(result, flags);
  });
  withExamples(
    command,
    "race letters --budget 5",
    "race letters --keep-cheap",
    "race letters --replay --seed 7",
  );
}

async function showRace(result: RaceOutcome, flags: Flags): Promise<void> {
  const { raceLines } = await import("../views/race.ts");
  show(result, flags, raceLines);
}

async function live(options: RaceOptions, flags: Flags): Promise<void> {
  const { race } = await import("../../operations/race.ts");
  const { noteSpending, watching } = await import("../spending.ts");
  const { estimateLines } = await import("../views/estimate.ts");
  const bound = "That is the estimate for a full run, and so the most that the race needs.";
  const result = await watching(
    (watch) =>
      race({
        ...options,
        ...watch,
        onEvent(event) {
          watch.onEvent(event);
          if (event.type === "estimate" && event.estimate.requests > 0 && !flags.dryRun) note(bound);
        },
      }),
    flags,
  );
  const { estimate, spending, unanswered = 0 } = result;
  if (!spending) {
    show(result, flags, () => (estimate ? estimateLines(estimate) : []));
    return note(`${estimate?.requests ? `${bound} ` : ""}Nothing was sent.`);
  }
  await showRace(result, flags);
  noteSpending(spending, unanswered);
}
