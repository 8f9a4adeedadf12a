import type { Board } from "../../run/board.ts";
import type { Entry } from "../../run/entry.ts";
import { importedEntries } from "../../run/imported-entries.ts";
import { InputError } from "../../support/problems.ts";
import { didYouMean, listed } from "../../support/words.ts";
import type { Workspace } from "../workspace.ts";

/** An entry as it is now, or as it was. */
export interface Side {
  board: Board;
  entry: Entry;
  /** Set for an earlier generation. */
  generation?: number;
  label: string;
}

const withoutProvider = (name: string): string => name.slice(name.lastIndexOf("/") + 1);

/** From the strictest reading of a name to the loosest; the first that finds anything counts. */
const READINGS: ((entry: Entry, name: string) => boolean)[] = [
  ({ id }, name) => id === name,
  ({ id, contender, imported }, name) => isAmong(name, id, contender?.id, imported?.testId),
  ({ model }, name) => isAmong(name, model),
  // Beside its controls and other settings, a model's bare name means the plain contender.
  ({ contender }, name) => isAmong(name, contender?.id.slice(contender.id.indexOf("/") + 1)),
  ({ id, model }, name) => isAmong(name, withoutProvider(id), withoutProvider(model)),
  ({ id }, name) => name.length >= 3 && id.toLowerCase().includes(name.toLowerCase()),
];

function isAmong(name: string, ...known: (string | undefined)[]): boolean {
  return known.some((one) => one?.toLowerCase() === name.toLowerCase());
}

function named(sides: Side[], name: string): Side[] {
  for (const reading of READINGS) {
    const found = sides.filter(({ entry }) => reading(entry, name));
    if (found.length > 0) return found;
  }
  return [];
}

const currentSides = (boards: Board[]): Side[] =>
  boards.flatMap((board) => board.entries.map((entry) => ({ board, entry, label: entry.id })));

/** Every imported run of the same test as `side`, oldest first. */
export function importedRunsOf(workspace: Workspace, { board, entry }: Side): Side[] {
  return importedEntries(workspace, board.benchmark)
    .filter(({ id }) => id === entry.id)
    .map((run) => ({ board, entry: run, label: `${run.id}@${run.imported?.date}` }));
}

/** What `NAME`, `NAME@GENERATION` or `NAME@DATE` means on each board. Throws if it means nothing. */
export function sidesNamed(workspace: Workspace, boards: Board[], text: string): Side[] {
  const current = currentSides(boards);
  // Some providers put an @ in a model's own name.
  const whole = named(current, text);
  const [, name = text, when] = (whole.length === 0 && /^(.+)@([^@]+)$/.exec(text)) || [];
  const found = named(current, name);
  if (found.length === 0) {
    const known = current.flatMap(({ entry }) => [entry.id, entry.model, withoutProvider(entry.model)]);
    throw new InputError(
      `There is no contender "${name}".${didYouMean(name, known) || ' "foliobench status" lists them.'}`,
    );
  }
  const models = [...new Set(found.map(({ entry }) => entry.model))];
  if (models.length > 1) throw new InputError(`"${name}" could mean ${listed(models, 8)}. Name one of them.`);
  if (when === undefined) return found;

  const isGeneration = /^[1-9]\d{0,2}$/.test(when);
  const own = found.filter(({ entry }) => !entry.imported);
  if (isGeneration && own.length > 0)
    return own.map((side) => ({ ...side, generation: Number(when), label: `${side.label}@${when}` }));
  const imported = current.filter(({ entry }) => entry.imported);
  const runs = named(imported, name).flatMap((side) => importedRunsOf(workspace, side));
  const dated = runs.filter(({ entry }) => entry.imported?.date === when);
  if (dated.length > 0) return dated;
  const dates = [...new Set(runs.map(({ entry }) => entry.imported?.date ?? ""))].sort();
  throw new InputError(
    dates.length > 0
      ? `${name} has no run "${when}". Its imported runs are of ${listed(dates, 12)}.`
      : `${name} has no imported runs. After the @, give the number of a generation, such as ${name}@1.`,
  );
}
