import { type Command, InvalidArgumentError, Option } from "commander";

type Conditions = Record<string, (string | boolean)[]>;

export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) < least)
      throw new InvalidArgumentError(`Give a whole number, ${least} or more.`);
    return Number(text);
  };
}

/** Takes `2.50`, `2,50` and `$2.50`. */
export function amount(text: string): number {
  const digits = text.replace(/^\$/, "");
  // 1,000 is a thousand in one country and one in the next.
  if (!/^(\d*\.?\d+(e-?\d+)?|\d+,\d\d?|0,\d+)$/.test(digits))
    throw new InvalidArgumentError("Give a number, such as 5 or 0.50.");
  return Number(digits.replace(",", "."));
}

export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function condition(text: string, earlier: Conditions = {}): Conditions {
  const [, name, values] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined || values === undefined)
    throw new InvalidArgumentError("Write it as NAME=VALUE, such as language=de.");
  const wanted = [values, ...values.split(",")].map((value) =>
    /^(true|false)$/i.test(value) ? /^t/i.test(value) : value,
  );
  const kind = name.trim();
  return {
    ...earlier,
    [kind]: [...new Set([...(Object.hasOwn(earlier, kind) ? (earlier[kind] ?? []) : []), ...wanted])],
  };
}

/** As commander parses the flags of `withSelection`. */
export interface SelectionFlags {
  model?: string[];
  where?: Conditions;
  json?: boolean;
}

export function withSelection(command: Command): Command {
  return command
    .option("-m, --model <name>", "a contender's id, or provider/name; may be repeated", repeatable)
    .addOption(whereOption());
}

export function whereOption(): Option {
  return new Option(
    "--where <name=value>",
    "only items with this group, variable or truth value; may be repeated",
  ).argParser(condition);
}

/** As commander parses the flags of `withVariants`. */
export interface VariantFlags {
  test?: string[];
  prompt?: string[];
}

export function withVariants(command: Command): Command {
  return command
    .option("--test <id>", "a named configuration from foliobench.yaml; may be repeated", repeatable)
    .option("--prompt <name>", "only this prompt variant; may be repeated", repeatable)
    .option("--repeats <n>", "ask each item this many times", wholeNumber(1));
}

export function withShuffling(command: Command): Command {
  return command
    .option("--shuffle", "take items in a random order; with --limit, a sample")
    .addOption(
      new Option("--seed <n>", "the seed of that order (default: 1)")
        .argParser(wholeNumber(0))
        .implies({ shuffle: true }),
    );
}

export function scoringOption(): Option {
  return new Option(
    "--scoring <rules>",
    "published reproduces the numbers of RISE, Stanford or HSSBench",
  ).choices(["default", "published"]);
}

/** The flags of every command that sends requests. */
export function withSpending(command: Command): Command {
  return command
    .option("--budget <usd>", "spend at most this many dollars", amount)
    .option(
      "--concurrency <n>",
      "most requests in flight per model (default: what the provider allows)",
      wholeNumber(1),
    )
    .option("--dry-run", "only estimate; send nothing")
    .option("-y, --yes", "approve the estimate without being asked");
}

function shard(text: string): { number: number; of: number } {
  const [number = 0, of = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (number < 1 || number > of || of > 10_000)
    throw new InvalidArgumentError("Write it as 3/16, counting from 1.");
  return { number, of };
}

/** The flags for sending requests in another way than from this process, one by one. */
export function withDelivery(command: Command): Command {
  return command
    .option("--batch", "use batch services at half price; a later run or status collects the answers")
    .option("--slurm", "submit the work as a Slurm array job")
    .option("--shard <k/n>", "do only this part of the work, for any other scheduler", shard);
}

export function withExamples(command: Command, ...examples: string[]): Command {
  const lines = examples.map((example) => `  foliobench ${example}`);
  return command.addHelpText("after", `\nExample${lines.length > 1 ? "s" : ""}:\n${lines.join("\n")}`);
}

export function shapeOption(): Option {
  return new Option("--shape <shape>", "for mongodb: the documents' shape").choices([
    "foliobench",
    "stanford",
  ]);
}
