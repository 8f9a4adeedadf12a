import type { Benchmark } from "../benchmark/benchmark.ts";
import {
  type Combination,
  isCombination,
  type Member,
  NOT_NESTED,
  nameOf,
} from "../benchmark/combination.ts";
import { type Contender, contenderDeclaration } from "../benchmark/contender.ts";
import { benchmarkNames, chooseBenchmarks } from "../benchmark/project.ts";
import { isSameWork } from "../benchmark/task.ts";
import { InputError, type Place } from "../support/problems.ts";
import { didYouMean } from "../support/words.ts";
import type { Entry } from "./entry.ts";
import { currentImports, importedId } from "./imported-entries.ts";
import { combinedRecipe, isRecorded } from "./recipes/combined.ts";
import type { Resources } from "./resources.ts";

interface Casting {
  resources: Resources;
  benchmark: Benchmark;
  place: Place;
  entriesOf(contender: Contender): Entry[];
}

/** The contender that the project knows by this id: listed, run by name, or a test. */
function contenderCalled({ resources, benchmark }: Casting, id: string): Contender | undefined {
  const { models, tests } = resources.project.config;
  const listed = models.find((contender) => contender.id === id);
  if (listed && isCombination(listed)) throw new InputError(`"${id}" is a ${listed.kind}, and ${NOT_NESTED}`);
  const test = Object.hasOwn(tests, id) ? tests[id] : undefined;
  if (listed || !test || test.retired)
    return listed ?? resources.store.entrants(benchmark.name).find((contender) => contender.id === id);
  const { benchmark: _, retired: __, ...contender } = test;
  return { id, ...contender };
}

/** A "+" marks a variant or an imported run. Only an OCR engine has one in its own name, between languages. */
function modelCalled({ resources }: Casting, name: string): Contender | undefined {
  const { data } = contenderDeclaration.safeParse(name);
  return data && (!name.includes("+") || resources.models(name).kind === "ocr") ? data : undefined;
}

/** A member's entries, one for each prompt that it answers. None if it was recorded for other benchmarks. */
function entriesCalled(casting: Casting, member: Member): Entry[] {
  const { resources, benchmark, entriesOf } = casting;
  if (typeof member !== "string") return entriesOf(member);
  const known = contenderCalled(casting, member);
  if (known) return entriesOf(known);
  const imports = currentImports(resources, benchmark);
  const imported = imports.filter(({ id }) => id === member);
  if (imported.length > 0) return imported;
  const prompt = Object.keys(benchmark.config.prompts ?? {}).find((name) => member.endsWith(`+${name}`));
  const stem = prompt === undefined ? member : member.slice(0, -prompt.length - 1);
  const contender = contenderCalled(casting, stem) ?? modelCalled(casting, stem);
  if (contender) return entriesOf(contender).filter(({ id }) => prompt === undefined || id === member);
  // A cluster worker sees no imported runs, and is never asked for what rests on them.
  if (resources.isWorker) return [];
  const elsewhere = benchmarkNames(resources.project).flatMap((name) => resources.store.importedRuns(name));
  if (elsewhere.some(({ run }) => importedId(run) === member)) return [];
  const ids = [...resources.project.config.models, ...imports].map(({ id }) => id);
  throw new InputError(
    `the member "${member}" is neither a contender nor a model.${didYouMean(member, ids) || ' "foliobench status" lists the contenders.'}`,
  );
}

/** Equal for entries that rest on the same answers, whatever they are called. */
export function workOf({ recipe, task }: Entry): string {
  return JSON.stringify([recipe.own, task]);
}

function checkDistinct({ id, members: declared }: Combination, members: Entry[]): void {
  const works = members.map(workOf);
  const twice = declared.find((_, at) => works.indexOf(works[at] ?? "") < at);
  if (twice === undefined) return;
  throw new InputError(
    `${id} has ${nameOf(twice)} twice, and the same answers always agree. Name another member.`,
  );
}

/** The entry of a combination whose members are at hand. */
export function combinedEntry(
  combination: Combination,
  members: [Entry, ...Entry[]],
  place: Place = {},
): Entry {
  const [first] = members;
  const lead = members.find(({ isOcrOnly }) => !isOcrOnly) ?? first;
  const task = { ...lead.task, shuffleOptions: undefined };
  return {
    id: combination.id,
    model: `${combination.kind}/${combination.id.replace(`${combination.kind}/`, "")}`,
    benchmark: first.benchmark,
    task,
    recipe: combinedRecipe(combination.kind, members, task),
    repeats: members.some(isRecorded) ? 1 : first.repeats,
    isOcrOnly: false,
    contender: combination,
    members,
    declaredAt: place,
    judge: first.judge,
  };
}

/** One entry for each prompt that the members answer. A member with one prompt of its own joins them all. */
export function combinedEntries(combination: Combination, casting: Casting): Entry[] {
  const { resources, benchmark, place } = casting;
  const only = combination.benchmark === undefined ? [] : [combination.benchmark];
  if (only.length > 0 && !chooseBenchmarks(resources.project, only).includes(benchmark.name)) return [];
  const cast = combination.members.map((member) => entriesCalled(casting, member));
  if (cast.some((entries) => entries.length === 0)) return [];
  const leads = cast.reduce((most, entries) => (entries.length > most.length ? entries : most));
  const teams = leads.flatMap((lead) => {
    const [first, ...others] = cast.map((entries) => {
      const fitting = entries.filter(({ task }) => isSameWork(task, lead.task));
      return fitting.find(({ task }) => task.variant === lead.task.variant) ?? fitting[0];
    });
    if (!first || !others.every((entry) => entry !== undefined)) return [];
    checkDistinct(combination, [first, ...others]);
    return [{ variant: lead.task.variant, entry: combinedEntry(combination, [first, ...others], place) }];
  });
  if (teams.length === 0) {
    throw new InputError(
      `the members of ${combination.id} do not answer the same fields for the same items of ${benchmark.name}. Give them the same "prompt" and "where".`,
    );
  }
  return teams.map(({ variant, entry }) =>
    teams.length > 1 ? { ...entry, id: `${entry.id}+${variant}` } : entry,
  );
}
