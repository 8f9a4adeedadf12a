import type { Fields } from "../fields/field.ts";
import { InputError, type Place } from "../support/problems.ts";
import { readText } from "../support/text-file.ts";
import { didYouMean } from "../support/words.ts";
import { type BenchmarkDeclaration, pathIn } from "./benchmark.ts";
import type { Variant } from "./benchmark-file.ts";
import type { Contender } from "./contender.ts";
import { namesIn, type Prompt, parsePrompt } from "./prompt.ts";
import type { PromptText, Where, Wording } from "./shared-declarations.ts";

/** Changing this would ask every request that relies on it again. */
const DEFAULT_PROMPT = "Read the document and give what is asked for, exactly as the document has it.";

const DEFAULT_CHOICE_PROMPT =
  "{{question}}\n{{options}}\nEnd your reply with the letter of the right option in double square brackets.";

/** One way of asking a benchmark: a prompt variant, with whatever a contender overrides. */
export interface Task {
  /** Set where the benchmark has several prompts. */
  variant: string | undefined;
  system: Prompt | undefined;
  prompt: Prompt;
  fields: Fields;
  reply: "json" | "text";
  where: Where;
  /** The seed, where options are shown in a random order. */
  shuffleOptions?: number;
}

type Overrides = Pick<Contender, "prompt" | "system" | "reply" | "where" | "shuffleOptions">;

/** The tasks that a contender is set: the one that it names or words itself, or else every variant. */
export function tasksOf(
  benchmark: BenchmarkDeclaration,
  overrides: Overrides = {},
  declaredAt: Place = {},
): Task[] {
  const { config, placeOf } = benchmark;
  const read = (text: Wording | undefined, place: Place): Prompt | undefined =>
    text === undefined ? undefined : readPrompt(benchmark, text, place);
  const taskOf = (name: string | undefined, variant: Variant, own?: PromptText): Task => {
    const place = name === undefined ? placeOf("prompt") : placeOf("prompts", name);
    const worded = variant.file === undefined ? variant.prompt : { file: variant.file };
    const fields = variant.fields ?? config.fields;
    const isChoice =
      Object.values(fields)
        .map(({ type }) => type)
        .join() === "choice";
    const unworded = isChoice && config.items !== undefined ? DEFAULT_CHOICE_PROMPT : DEFAULT_PROMPT;
    const seed = overrides.shuffleOptions ?? variant.shuffleOptions ?? false;
    return {
      variant: name,
      system:
        read(overrides.system, declaredAt) ??
        read(variant.system, place) ??
        read(config.system, placeOf("system")),
      prompt: read(own, declaredAt) ?? readPrompt(benchmark, worded ?? config.prompt ?? unworded, place),
      fields,
      reply: overrides.reply ?? variant.reply ?? config.reply ?? (isChoice ? "text" : "json"),
      where: { ...variant.where, ...overrides.where },
      shuffleOptions: seed === false ? undefined : Number(seed),
    };
  };

  const variants = Object.entries(config.prompts ?? {});
  const { prompt } = overrides;
  if (prompt === undefined && variants.length > 0)
    return variants.map(([name, variant]) => taskOf(name, variant));
  const named = variants.find(([name]) => name === prompt);
  if (named) return [taskOf(...named)];
  // One word is a name with a slip in it, not a prompt to pay for.
  if (typeof prompt === "string" && !/\s/.test(prompt) && /^[\w./-]+$/.test(prompt)) {
    const hint =
      didYouMean(prompt, Object.keys(config.prompts ?? {})) || " For a file, write { file: NAME }.";
    throw new InputError(
      `benchmark "${benchmark.name}" has no prompt called "${prompt}".${hint}`,
      declaredAt,
    );
  }
  return [taskOf(undefined, {}, prompt)];
}

/** Equal for tasks that ask for the same fields of the same items. */
export function workKey({ fields, where }: Pick<Task, "fields" | "where">): string {
  return JSON.stringify([fields, Object.entries(where).sort()]);
}

export function isSameWork(a: Task, b: Task): boolean {
  return workKey(a) === workKey(b);
}

/** The `{{name}}`s in its prompt and its system prompt. */
export function placeholdersOf({ prompt, system }: Task): string[] {
  return [prompt, system].flatMap((text) => (text ? namesIn(text) : []));
}

export function needsJudge(fields: Fields): boolean {
  return Object.values(fields).some(({ type, score }) => type === "judged" && score !== false);
}

function readPrompt(benchmark: BenchmarkDeclaration, text: Wording, place: Place): Prompt {
  if (typeof text === "string") return parsePrompt(text, place);
  if (typeof text.file !== "string") {
    const worded = Object.entries(text).map(
      ([code, own]) => [code, readPrompt(benchmark, own, place)] as const,
    );
    return { pieces: worded[0]?.[1].pieces ?? [], place, languages: Object.fromEntries(worded) };
  }
  const file = pathIn(benchmark, text.file);
  benchmark.guard.admit(file, place);
  return parsePrompt(readText(file), { file });
}
