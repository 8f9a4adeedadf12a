/** Something wrong in the user's input. `message` says what it is and what to do. */
export interface Problem {
  /** An error stops the command before anything is sent; a warning is only shown. */
  severity: "error" | "warning";
  message: string;
  file?: string;
  line?: number;
}

export type Place = Pick<Problem, "file" | "line">;

export function error(message: string, place: Place = {}): Problem {
  return { severity: "error", message, ...place };
}

export function warning(message: string, place: Place = {}): Problem {
  return { severity: "warning", message, ...place };
}

export function describeProblem({ file, line, message }: Problem): string {
  if (file === undefined) return message;
  return `${file}${line === undefined ? "" : `, line ${line}`}: ${message}`;
}

/** Bad input or usage. The CLI prints its problems without a stack trace and exits with status 2. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly problems: Problem[];

  constructor(problems: string | Problem[], place: Place = {}) {
    const list = typeof problems === "string" ? [error(problems, place)] : problems;
    super(list.slice(0, 100).map(describeProblem).join("\n"));
    this.problems = list;
  }
}

export function throwOnErrors(problems: Problem[]): void {
  const errors = problems.filter((problem) => problem.severity === "error");
  if (errors.length > 0) throw new InputError(errors);
}

/** Runs `step` and moves its input errors into `problems`, so that all can be reported at once. */
export async function collecting<T>(problems: Problem[], step: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await step();
  } catch (cause) {
    if (!(cause instanceof InputError)) throw cause;
    for (const problem of cause.problems) problems.push(problem);
    return undefined;
  }
}

export function messageOf(cause: unknown): string {
  return cause instanceof Error ? cause.message : String(cause);
}

/** The `code` of a system error, such as ENOENT. */
export function codeOf(cause: unknown): string | undefined {
  return cause instanceof Error && "code" in cause ? String(cause.code) : undefined;
}
