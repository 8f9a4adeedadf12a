import type { Ledger } from "../../answers/answer.ts";
import type { Item } from "../../benchmark/item.ts";
import type { Values } from "../../fields/field.ts";
import { memberNamed } from "../../fields/loose-values.ts";
import { type Reading, readValue } from "../../fields/read-value.ts";
import { shapeOf } from "../../fields/shape.ts";
import { type Board, truthOf, verdictsOn } from "../../run/board.ts";
import type { Entry } from "../../run/entry.ts";
import { workOf } from "../../run/members.ts";
import { verdictKey } from "../../scoring/scorer.ts";
import { obtain } from "../../support/collections.ts";
import { withoutTruth } from "../extracting/contender.ts";
import type { Dispute } from "./dispute.ts";
import { examine, type Hearing } from "./examine.ts";
import { TrackRecord } from "./track-record.ts";
import { type Finding, weigh } from "./weigh.ts";
import { type Witness, witnessOf } from "./witnesses.ts";

export interface Findings {
  byItem: Map<Item, Finding[]>;
  record: TrackRecord;
  /** Those with an answer that could be read. */
  witnesses: Witness[];
  /** How many items at least two distinct models answered. */
  items: number;
}

function answersOf(entry: Entry, item: Item, ledger: Ledger): Values[] {
  return entry.recipe.outcomes(item, entry.repeats, ledger).flatMap(({ state, result }) => {
    // A reply that was cut off is silent on the rest.
    const reading = state === "answered" ? result?.read() : undefined;
    return reading?.outcome === "read" && reading.values ? [reading.values] : [];
  });
}

/** A vote's members are heard once each, whether or not they are ranked by themselves. */
function singlesOn({ entries }: Board): Entry[] {
  const members = entries.flatMap((entry) => entry.members ?? []).map(withoutTruth);

  const all = [...members, ...entries.filter((entry) => !entry.members)];
  return [...new Map(all.map((entry) => [workOf(entry), entry])).values()];
}

/** Where independent models agree against the truth, on boards that share their fields. */
export function findingsOn(boards: [Board, ...Board[]], ledger: Ledger): Findings {
  const [main] = boards;
  const names = Object.keys(main.fields);
  const record = new TrackRecord();
  const witnesses: Witness[] = [];
  const asked = new Map<string, { item: Item; entries: { entry: Entry; seat: number }[] }>();
  for (const board of boards) {
    for (const entry of singlesOn(board)) {
      const witness = witnessOf(entry);
      if (!witness) continue;
      const seated = { entry, seat: witnesses.push(witness) - 1 };
      for (const item of board.items) {
        if (entry.imported || !board.absent.has(item))
          obtain(asked, item.id, () => ({ item, entries: [] })).entries.push(seated);
      }
    }
  }
  // Each repeat is a reader of its own.
  const seats: number[] = [];
  const readers = new Map<string, number>();
  const disputed = new Map<Item, Dispute[]>();
  let items = 0;
  for (const { item, entries } of asked.values()) {
    const answers = entries.flatMap(({ entry, seat }) =>
      answersOf(entry, item, ledger).map((values, repeat) => ({
        values,
        member: obtain(readers, `${seat} ${repeat}`, () => seats.push(seat) - 1),
        model: witnesses[seat]?.model,
      })),
    );
    if (new Set(answers.map(({ model }) => model)).size > 1) items++;
    const context = item.options && { options: item.options };
    const disputes: Dispute[] = [];
    for (const [name, value] of Object.entries(truthOf(main, item))) {
      const field = main.fields[name];
      if (!field || field.score === false) continue;
      const shape = shapeOf(field);
      const hearing: Hearing = { record, disputes, context };
      if (field.type === "judged")
        hearing.isAccepted = (answer: Reading) =>
          verdictsOn(main, item).get(verdictKey(name, answer.value)) === true;
      const ballots = answers.map(({ member, values }) => ({
        member,
        reading: readValue(shape, memberNamed(values, name, names), { isTruth: false, context }),
      }));
      const truth = readValue(shape, value, { isTruth: true, context });
      examine(shape, truth, ballots, { path: [name], column: name, absent: [] }, hearing);
    }
    if (disputes.length > 0) disputed.set(item, disputes);
  }
  const heard = seats.map((seat) => witnesses[seat] as Witness);
  const byItem = new Map<Item, Finding[]>();
  for (const [item, disputes] of disputed) {
    const findings = disputes.flatMap((dispute) => weigh(dispute, heard, record) ?? []);
    if (findings.length > 0) byItem.set(item, findings);
  }
  return { byItem, record, witnesses: heard, items };
}
