import type { OutvotedRow, Voted, VotedCell } from "../../scoring/vote/vote.ts";
import { groupBy } from "../../support/collections.ts";
import type { Json } from "../../support/json.ts";
import type { Column } from "./layout.ts";
import type { Alternative, Flag, Path, Support } from "./reading.ts";

/** A vote, with who was asked: contenders, or the repeats of one. */
export interface Poll {
  voted: Voted;
  readers: string[];
  /** The positions of those who gave a usable reply. */
  voting: number[];
  differ: Flag;
}

/** Files each entry under its path and under every path above it. */
function indexOf<T extends { path: Path }>(entries: T[]): (path: Path) => T[] {
  const filed = entries.flatMap((entry) =>
    entry.path.map((_, at) => ({ entry, key: entry.path.slice(0, at + 1) })),
  );
  const index = groupBy(filed, ({ key }) => JSON.stringify(key));
  return (path) => index.get(JSON.stringify(path))?.map(({ entry }) => entry) ?? [];
}

function givenBy(member: number, { ballots }: VotedCell): Json {
  return ballots.find((ballot) => ballot.member === member)?.reading.value ?? null;
}

/** How far the readers bear out each cell. One that gave no usable reply counts as not agreeing. */
export function supportIn({
  voted,
  readers,
  voting,
  differ,
}: Poll): (path: Path, column: Column, written: Json) => Support {
  const { voters } = voted;
  const [cellsAt, outvotedAt] = [indexOf(voted.cells), indexOf(voted.outvoted)];
  const flags: Flag[] = voters < 2 ? ["unconfirmed"] : [];
  return (path, { rows, shape }, written) => {
    // The cells of rows answer for themselves; their number is in doubt only where a row was left out.
    const isOwn = (entry: VotedCell | OutvotedRow): boolean => !rows || entry.path.length === path.length;
    const [cells, outvoted] = [cellsAt(path).filter(isOwn), outvotedAt(path).filter(isOwn)];
    const adding = new Set(outvoted.flatMap(({ members }) => members));
    const share = cells.reduce((least, cell) => Math.min(least, cell.agreement), 1 - adding.size / voters);
    const agreement = (share * voters) / readers.length;
    if (share === 1) return { agreement, alternatives: [], flags };

    const readingOf = (member: number): Json => {
      if (shape.kind === "scalar") return cells[0] ? givenBy(member, cells[0]) : null;
      const added = outvoted.filter(({ members }) => members.includes(member)).map(({ value }) => value);
      const kept = rows
        ? [written]
        : cells.filter((cell) => cell.path.length > path.length).map((cell) => givenBy(member, cell));
      return [...kept.flat().filter((value) => value !== null), ...added];
    };
    const given = voting.map((member) => ({ reader: readers[member] ?? "", value: readingOf(member) }));
    const alternatives = [...groupBy(given, ({ value }) => JSON.stringify(value)).values()].map(
      (same): Alternative => ({ value: same[0]?.value ?? null, readers: same.map(({ reader }) => reader) }),
    );
    return { agreement, alternatives, flags: [differ] };
  };
}
