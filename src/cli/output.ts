import { isAbsolute, relative } from "node:path";
import { CommanderError } from "commander";
import { groupBy } from "../support/collections.ts";
import { describeProblem, error, InputError, messageOf, type Problem } from "../support/problems.ts";

const MOST_PROBLEMS_SHOWN = 40;
const MOST_ALIKE_SHOWN = 3;

/** Text from files and models must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
}

/** Progress and advice go to stderr, so that stdout holds only the result. */
export function note(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** Prints a result: as JSON, or as the lines that `describe` gives. */
export function show<T>(result: T, { json }: { json?: boolean }, describe: (result: T) => string[]): void {
  const text = json ? JSON.stringify(result, null, 2) : printable(describe(result).join("\n"));
  if (text) process.stdout.write(`${text}\n`);
}

/** A path as short as it can be typed from here. */
export function nearPath(path: string): string {
  const near = isAbsolute(path) ? relative(process.cwd(), path) || "." : path;
  return near.length < path.length ? near : path;
}

export function problemLine(problem: Problem): string {
  const text = describeProblem({ ...problem, file: problem.file && nearPath(problem.file) });
  return problem.severity === "warning" ? `Warning: ${text}` : text;
}

/** One line for a problem that many lines of one file have, as when 18 models lack the same key. */
export function folded(problems: Problem[]): Problem[] {
  const alike = groupBy(problems, ({ severity, file, message }) => `${severity}\n${file}\n${message}`);
  return [...alike.values()].flatMap((same) => {
    const [first, ...others] = same;
    if (first?.line === undefined || same.length <= MOST_ALIKE_SHOWN) return same;
    return [
      { ...first, message: `${first.message} Also on lines ${others.map(({ line }) => line).join(", ")}.` },
    ];
  });
}

export function noteProblems(all: Problem[]): void {
  const problems = folded(all);
  for (const problem of problems.slice(0, MOST_PROBLEMS_SHOWN)) note(problemLine(problem));
  const more = problems.length - MOST_PROBLEMS_SHOWN;
  if (more > 0) note(`... and ${more} more. "foliobench check" lists them all.`);
}

/** Says what went wrong, without a stack trace, and gives the exit status. */
export function reportFailure(cause: unknown, json: boolean): number {
  if (cause instanceof CommanderError && cause.exitCode === 0) return 0;
  const problems = cause instanceof InputError ? cause.problems : [error(messageOf(cause))];
  if (cause instanceof InputError) noteProblems(problems);
  else if (process.env.FOLIOBENCH_DEBUG) console.error(cause);
  else if (!(cause instanceof CommanderError)) {
    note(
      `foliobench could not go on: ${messageOf(cause)}\nStored answers are safe. Set FOLIOBENCH_DEBUG=1 for details to report.`,
    );
  }
  show({ error: messageOf(cause), problems }, { json }, () => []);
  return 2;
}
