import type { Benchmark } from "../../benchmark/benchmark.ts";
import { MOST_REPEATS } from "../../benchmark/project-file.ts";
import { type Declared, type Entry, entriesOf } from "../../run/entry.ts";
import { isRecorded, markedFor } from "../../run/recipes/combined.ts";
import { isReadableByOcr } from "../../run/recipes/ocr.ts";
import { collecting, InputError, type Problem, throwOnErrors } from "../../support/problems.ts";
import { listed } from "../../support/words.ts";
import { loadBoards } from "../boards.ts";
import { knownEntries, namedContender, namedTest } from "../contenders.ts";
import { requireWhole } from "../numbers.ts";
import { oneBoard } from "../ranking/one-board.ts";
import type { Workspace } from "../workspace.ts";

/** Who reads the collection, in a form that a cluster worker can read from a file. */
export interface Reader {
  contender: Declared["contender"];
  /** The entry's id, which tells the contender's prompt variants apart. */
  id: string;
  repeats: number;
}

/** The one entry that `name` means. Without a name there must be only one to choose from. */
export async function chooseEntry(
  workspace: Workspace,
  benchmark: Benchmark,
  name: string | undefined,
): Promise<Entry> {
  const problems: Problem[] = [];
  const known = await knownEntries(workspace, benchmark, problems);
  if (name === undefined) {
    throwOnErrors(problems);
    const [only, another] = known;
    if (only && !another && !isRecorded(only)) return only;
    throw new InputError(await adviceOn(workspace, benchmark, known));
  }
  const exact = known.find(({ id }) => id === name);
  if (exact && !isRecorded(exact)) return exact;
  if (exact?.members) {
    const names = exact.members.map((member) => nameToPass(workspace, member));
    throw new InputError(
      `${name} has members that were recorded by another tool, and cannot be asked. List it with these instead: ${names.join(", ")}.`,
      exact.declaredAt,
    );
  }
  if (exact && exact.id !== exact.model) {
    throw new InputError(
      `${name} was recorded by another tool, and cannot be asked. Use -m ${nameToPass(workspace, exact)}.`,
    );
  }
  const ofContender = known.filter(({ contender }) => contender?.id === name);
  const [entry, ...variants] =
    ofContender.length > 0
      ? ofContender
      : entriesOf(workspace, benchmark, declaredAs(workspace, benchmark, name));
  if (!entry)
    throw new InputError(`${name} does not take part in ${benchmark.name}. Name another contender.`);
  if (variants.length === 0) return entry;
  const ids = [entry, ...variants].map((one) => `-m ${one.id}`);
  throw new InputError(`${benchmark.name} has several prompts. Choose one: ${listed(ids, 12)}.`);
}

function declaredAs(workspace: Workspace, benchmark: Benchmark, name: string): Declared {
  if (Object.hasOwn(workspace.project.config.tests, name)) return namedTest(workspace, name);
  const prompt = Object.keys(benchmark.config.prompts ?? {}).find((variant) => name.endsWith(`+${variant}`));
  if (prompt === undefined) return namedContender(workspace, name);
  const { contender, place } = namedContender(workspace, name.slice(0, -prompt.length - 1));
  return { contender: { ...contender, id: name, prompt }, place };
}

/** An imported run is asked anew as its test, which has its settings, or else as its model. */
function nameToPass({ project }: Workspace, { id, model, imported }: Entry): string {
  if (!imported) return id;
  const { tests } = project.config;
  return Object.hasOwn(tests, imported.testId) && !tests[imported.testId]?.retired ? imported.testId : model;
}

async function adviceOn(workspace: Workspace, { name }: Benchmark, known: Entry[]): Promise<string> {
  const { recommendBoard } = await import("../recommending/board-recommendation.ts");
  const choice = await collecting([], async () => {
    const { boards } = await loadBoards(workspace, { benchmarks: [name] });
    return recommendBoard(workspace, oneBoard(boards, []), { search: true });
  });
  // A vote that is only proposed, or rests on imported runs, cannot be passed as it is.
  const usable = (id?: string | null): Entry | undefined =>
    known.find((entry) => entry.id === id && !(entry.members && isRecorded(entry)));
  const best = choice?.options.map(({ id }) => usable(id)).find(Boolean);
  const cheapest = usable(choice?.cheapest);
  const opening = "Name the contender with -m. Nothing was sent.";
  if (!best) {
    const example = known[0] ? nameToPass(workspace, known[0]) : "openai/gpt-5-mini";
    return `${opening} "foliobench run ${name}" shows which reads best; then add, say, -m ${example}.`;
  }
  const cheap =
    cheapest && cheapest !== best
      ? ` The cheapest that is close enough is -m ${nameToPass(workspace, cheapest)}.`
      : "";
  const advice = `${opening} Of your contenders, the best on ${name} is -m ${nameToPass(workspace, best)}.${cheap} "foliobench recommend ${name}" has the figures.`;
  const proposals = (choice?.search?.found ?? []).flatMap(({ id, line, imported }) =>
    line && !imported && [choice?.best, choice?.cheapest].includes(id) ? [line] : [],
  );
  if (proposals.length === 0) return advice;
  const offer =
    'Several together did better, or well enough for less. Add a line under "models:" in foliobench.yaml, and give -m its id:';
  return [advice, offer, ...proposals].join("\n");
}

export function readerOf({ contender, id, isOcrOnly, task, members }: Entry, repeats = 1): Reader {
  requireWhole("Repeats", repeats, 1, MOST_REPEATS);
  if (members && repeats > 1)
    throw new InputError(`${id} already compares several readings. Leave out --repeats.`);
  if (isOcrOnly && !isReadableByOcr(task.fields)) {
    throw new InputError(
      `${id} only reads plain text. Give a field a "pattern" or the type transcription, or put it under "ocr:" of a language model.`,
    );
  }
  return { contender: contender as Declared["contender"], id, repeats: isOcrOnly ? 1 : repeats };
}

/** The entry as the benchmark has it. */
export function entryOf(
  workspace: Workspace,
  benchmark: Benchmark,
  { contender, id, repeats }: Reader,
): Entry {
  const entry = entriesOf(workspace, benchmark, { contender, place: {} }).find((one) => one.id === id);
  if (!entry)
    throw new InputError(`${benchmark.name} no longer has the prompt of ${id}. Run the command again.`);
  return { ...entry, repeats };
}

/** The entry for documents without truth, about which no judge is asked. Choices still become their letters. */
export function withoutTruth(entry: Entry): Entry {
  const { task } = entry;
  const marking = {
    judge: undefined,
    prompt: task.prompt,
    truthOf: () => ({}),
    verdictsOn: () => new Map(),
  };
  return { ...entry, recipe: markedFor(entry, marking) };
}
