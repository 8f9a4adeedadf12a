import type { Reading } from "../../fields/read-value.ts";
import type { ListShape } from "../../fields/shape.ts";
import { groupBy } from "../../support/collections.ts";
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
  // Lists that say the same are placed together, so that no tie in the pairing can split their vote.
  for (const [lead, ...twins] of groupBy(lists, ({ reading }) => reading.key).values()) {
    if (!lead) continue;
    const copies = twins.map(({ member, reading }) => ({
      member,
      byKey: groupBy(reading.parts, ({ key }) => key),
    }));
    const known = rows.map(([first]) => first.reading);
    const partners = new Map(
      pairParts(shape, known, lead.reading.parts, terms).map(([row, own]) => [own, row]),
    );
    // A new row goes after the one that it follows in this member's list.
    const added: Row[][] = Array.from({ length: rows.length + 1 }, () => []);
    let gap = 0;
    lead.reading.parts.forEach((reading, at) => {
      const row: Row = [{ member: lead.member, reading }];
      for (const { member, byKey } of copies)
        row.push({ member, reading: byKey.get(reading.key)?.shift() ?? reading });
      const partner = partners.get(at);
      if (partner === undefined) added[gap]?.push(row);
      else {
        rows[partner]?.push(...row);
        gap = partner + 1;
      }
    });
    rows = added.flatMap((fresh, at) => [...fresh, ...rows.slice(at, at + 1)]);
  }
  const order = lists.map(({ member }) => member);
  return rows.map((row) => row.sort((a, b) => order.indexOf(a.member) - order.indexOf(b.member)));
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
