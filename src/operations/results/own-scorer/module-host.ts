// The program that runs a scorer module. In a process of its own, the module can be stopped when it hangs.
import { createInterface } from "node:readline";
import { inspect } from "node:util";
import { createJiti } from "jiti";
import type { Question } from "./protocol.ts";

type Score = (question: unknown) => unknown;

const file = process.argv[2] ?? "";
const send = process.stdout.write.bind(process.stdout);
// What the module prints must not be taken for a score.
process.stdout.write = process.stderr.write.bind(process.stderr);

/** The error, with the lines of its stack that lie in the user's own files. */
function describe(cause: unknown): string {
  if (!(cause instanceof Error)) return inspect(cause);
  const isOwn = (line: string): boolean =>
    /^\s+at .*[\\/]/.test(line) && !/node:|node_modules|module-host/.test(line);
  return [String(cause), ...(cause.stack?.split("\n").filter(isOwn).slice(0, 3) ?? [])].join("\n");
}

async function load(): Promise<{ scoreItem: Score; scoreRun?: Score }> {
  const jiti = createJiti(import.meta.url, { fsCache: false });
  const { scoreItem, scoreRun } = await jiti.import<Record<string, Score | undefined>>(file);
  if (typeof scoreItem !== "function")
    throw new Error('it exports no scoreItem. Begin with "export function scoreItem({ truth, answer })".');
  return { scoreItem, scoreRun };
}

let loaded: ReturnType<typeof load> | undefined;

async function replyTo({ kind, ...question }: Question): Promise<object> {
  loaded ??= load();
  const { scoreItem, scoreRun } = await loaded;
  if (kind === "exports") return { perRun: scoreRun !== undefined };
  const marks = await (kind === "item" ? scoreItem : scoreRun)?.(question);
  const { score, metrics } =
    typeof marks === "object" && marks !== null
      ? (marks as Record<string, unknown>)
      : { score: marks, metrics: undefined };
  return { score, metrics };
}

/** JSON would turn NaN into null, which hides the cause. */
function spellOut(_name: string, value: unknown): unknown {
  return typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))
    ? String(value)
    : value;
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, ...question } = JSON.parse(line);
  const reply = await replyTo(question).catch((cause) => ({ error: describe(cause) }));
  send(`${JSON.stringify({ id, ...reply }, spellOut)}\n`);
}
// A timer or connection that the module left open must not keep it alive.
process.exit();
