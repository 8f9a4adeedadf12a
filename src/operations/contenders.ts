import type { Benchmark } from "../benchmark/benchmark.ts";
import { contenderDeclaration } from "../benchmark/contender.ts";
import { benchmarkNames } from "../benchmark/project.ts";
import { type Declared, type Entry, entriesOf } from "../run/entry.ts";
import { currentImports } from "../run/imported-entries.ts";
import { workOf } from "../run/members.ts";
import { collecting, InputError, type Problem, warning } from "../support/problems.ts";
import { didYouMean } from "../support/words.ts";
import type { Workspace } from "./workspace.ts";

export function configuredContenders({ project }: Workspace): Declared[] {
  return project.config.models.map((contender, index) => ({
    contender,
    place: project.placeOf("models", index),
  }));
}

/** What `-m` means: a contender of the project by its id, or else a model with default settings. */
export function namedContender(workspace: Workspace, name: string): Declared {
  const configured = configuredContenders(workspace);
  const known = configured.find(({ contender }) => contender.id === name);
  if (known) return known;
  const { data: contender } = contenderDeclaration.safeParse(name);
  if (contender) return { contender, place: {} };
  const hint = didYouMean(
    name,
    configured.map((declared) => declared.contender.id),
  );
  throw new InputError(
    `"${name}" is neither a contender in foliobench.yaml nor a model.${hint || " Write a model as provider/name, such as openai/gpt-5-mini."}`,
  );
}

/** Whether `-m` can only mean imported answers, of which a run asks nothing but the judge's verdicts. */
export function namesOnlyImports(workspace: Workspace, name: string): boolean {
  const { project } = workspace;
  if (contenderDeclaration.safeParse(name).success || project.config.models.some(({ id }) => id === name))
    return false;
  return benchmarkNames(project).some((benchmark) =>
    workspace.store.importedRuns(benchmark).some(({ run }) => run.model === name),
  );
}

export function namedTest({ project }: Workspace, id: string): Declared & { benchmark: string } {
  const { tests } = project.config;
  const test = Object.hasOwn(tests, id) ? tests[id] : undefined;
  if (!test)
    throw new InputError(`There is no test "${id}" in foliobench.yaml.${didYouMean(id, Object.keys(tests))}`);
  const place = project.placeOf("tests", id);
  const { benchmark, retired, ...contender } = test;
  if (retired)
    throw new InputError(`test ${id} is retired, so it is not run. Remove "retired" to run it.`, place);
  return { benchmark, contender: { id, ...contender }, place };
}

/** A contender that is at fault adds to `problems`, and does not hide the next one's faults. */
export async function entriesOfAll(
  workspace: Workspace,
  benchmark: Benchmark,
  contenders: Declared[],
  problems: Problem[],
): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const one of contenders)
    entries.push(...((await collecting(problems, () => entriesOf(workspace, benchmark, one))) ?? []));
  return entries;
}

/** Every contender of a benchmark: those configured, those run by name, and imported ones. */
export async function knownEntries(
  workspace: Workspace,
  benchmark: Benchmark,
  problems: Problem[],
): Promise<Entry[]> {
  const entries = await entriesOfAll(workspace, benchmark, configuredContenders(workspace), problems);
  const taken = new Set(entries.flatMap((entry) => [entry.contender?.id, workOf(entry)]));
  for (const contender of workspace.store.entrants(benchmark.name)) {
    if (taken.has(contender.id)) continue;
    // One whose endpoint or prompt has since been removed is no fault in the project.
    const remembered = await collecting([], () => entriesOf(workspace, benchmark, { contender, place: {} }));
    entries.push(...(remembered ?? []).filter((entry) => !taken.has(workOf(entry))));
  }
  const imports = currentImports(workspace, benchmark);
  problems.push(...entries.flatMap((entry) => unaskedTests(workspace, entry, imports)));
  return [...entries, ...imports];
}

/** A test's id means asking it anew, which is easily taken for the answers that were imported under that id. */
function unaskedTests(
  { store }: Workspace,
  { id, members = [], declaredAt }: Entry,
  imports: Entry[],
): Problem[] {
  const renamed = members.flatMap(({ contender, recipe }) => {
    const recorded = contender && imports.find(({ imported }) => imported?.testId === contender.id);
    const isUnasked = recorded && recipe.own.every((setup) => store.replyCount(setup) === 0);
    return isUnasked ? [`${recorded.id} for ${contender.id}`] : [];
  });
  if (renamed.length === 0) return [];
  const message = `${id} names tests that have not been run here. To use their imported answers, write ${renamed.join(", ")}.`;
  return [warning(message, declaredAt)];
}
