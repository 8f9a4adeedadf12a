import type { Reading } from "../../fields/read-value.ts";
import type { ListShape } from "../../fields/shape.ts";
import { pairParts, type Terms } from "../pairing.ts";

/** One member's reading of something. */
export interface Ballot {
  member: number;
  reading: Reading;
}

/** The members' readings of one row, the earliest member's first. */
export type Row = [Ballot, ...Ballot[]];

/** Gathers the rows that stand for the same thing, in the order in which the members list them. */
export function alignRows(shape: ListShape, lists: Ballot[], terms: Terms): Row[] {
  let rows: Row[] = [];
  for (const { member, reading: list } of lists) {
    const known = rows.map(([first]) => first.reading);
    const partners = new Map(pairParts(shape, known, list.parts, terms).map(([row, own]) => [own, row]));
    // A new row goes after the one that it follows in this member's list.
    const added: Row[][] = Array.from({ length: rows.length + 1 }, () => []);
    let gap = 0;
    list.parts.forEach((reading, at) => {
      const partner = partners.get(at);
      if (partner === undefined) added[gap]?.push([{ member, reading }]);
      else {
        rows[partner]?.push({ member, reading });
        gap = partner + 1;
      }
    });
    rows = added.flatMap((fresh, at) => [...fresh, ...rows.slice(at, at + 1)]);
  }
  return rows;
}

/**
 * The rows that a majority has, or half with the earliest member among them. Rows that everyone reads
 * differently cannot be paired, and would vanish: so the earliest member's make up the number of rows
 * that all members have.
 */
export function keptRows(rows: Row[], lists: Ballot[]): Set<Row> {
  const isEarliest = ([first]: Row): boolean => first.member === lists[0]?.member;
  const kept = new Set(rows.filter((row) => row.length * 2 + Number(isEarliest(row)) > lists.length));
  const fewest = Math.min(...lists.map(({ reading }) => reading.parts.length));
  for (const row of rows.filter(isEarliest).sort((a, b) => b.length - a.length))
    if (kept.size < fewest) kept.add(row);
  return kept;
}
