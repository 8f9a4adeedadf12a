import type { Ledger } from "../../answers/answer.ts";
import type { Reading } from "../../answers/read-reply.ts";
import type { Item } from "../../benchmark/item.ts";
import type { Values } from "../../fields/field.ts";
import type { Entry } from "../../run/entry.ts";
import { vote } from "../../scoring/vote/vote.ts";
import type { Json } from "../../support/json.ts";
import type { Column } from "./layout.ts";
import { type Poll, supportIn } from "./support.ts";

export type Path = (string | number)[];

export type ItemStatus = "read" | "cut off" | "unparseable" | "refused" | "failed" | "unreadable" | "waiting";

/** Why a cell should be looked at. */
export type Flag =
  | Exclude<ItemStatus, "read">
  | "repaired"
  | "invalid"
  | "ambiguous"
  | "unconfirmed"
  | "models differ"
  | "repeats differ";

export interface Alternative {
  value: Json;
  /** The contenders or repeats that gave it. */
  readers: string[];
}

export interface Support {
  agreement: number;
  alternatives: Alternative[];
  flags: Flag[];
}

/** What an entry made of one item, going by the stored answers. */
export interface ItemReading {
  status: ItemStatus;
  problem?: string;
  values: Values | undefined;
  /** Those that hold for every cell. */
  flags: Flag[];
  /** Set where several readings were compared. */
  supportAt?(path: Path, column: Column, written: Json): Support;
}

/** Repairs that guess at what was meant. A code fence or a trailing comma changes no value. */
const GUESSES = ["malformed JSON", "unescaped characters"];

export function withoutValues(status: Exclude<ItemStatus, "read">, problem?: string): ItemReading {
  return { status, problem, values: undefined, flags: [status] };
}

export const hasReply = ({ status }: ItemReading): boolean =>
  !["failed", "unreadable", "waiting"].includes(status);

function fromReading({ outcome, values, repairs }: Reading, text?: string): ItemReading {
  if (outcome === "refused" || outcome === "unparseable") return withoutValues(outcome, text?.slice(0, 300));
  if (outcome === "truncated") return { status: "cut off", values, flags: ["cut off"] };
  return { status: "read", values, flags: repairs.some((one) => GUESSES.includes(one)) ? ["repaired"] : [] };
}

/** A fault of one reading shows as a difference, unless all have it. */
function fromSeveral(readings: ItemReading[], poll: Omit<Poll, "voting">): ItemReading {
  const usable = readings.filter(({ values }) => values);
  const best = usable.find(({ flags }) => flags.length === 0) ?? usable[0] ?? (readings[0] as ItemReading);
  if (!best.values) return best;
  const voting = [...readings.keys()].filter((at) => readings[at]?.values);
  return { ...best, values: poll.voted.values, supportAt: supportIn({ ...poll, voting }) };
}

export function readItem(
  { recipe, repeats, members = [], task }: Entry,
  item: Item,
  ledger: Ledger,
): ItemReading {
  const outcomes = recipe.outcomes(item, repeats, ledger).slice(0, repeats);
  const failure = outcomes.find(({ state }) => state === "failed")?.failure;
  if (failure) return withoutValues("failed", failure.text);
  const results = outcomes.flatMap(({ state, result }) => (state === "answered" && result) || []);
  const [first] = results;
  if (!first || results.length < outcomes.length) return withoutValues("waiting");
  if (first.voted && first.readings) {
    const readings = first.readings().map((reading) => fromReading(reading));
    // A cascade has not asked its last member where the others agree.
    const readers = members.slice(0, readings.length).map(({ id }) => id);
    return fromSeveral(readings, { voted: first.voted(), readers, differ: "models differ" });
  }
  const readings = results.map((result) => fromReading(result.read(), result.text));
  if (readings.length === 1) return readings[0] as ItemReading;
  const voted = vote(
    task.fields,
    readings.map(({ values }) => values),
  );
  return fromSeveral(readings, {
    voted,
    readers: readings.map((_, at) => `repeat ${at + 1}`),
    differ: "repeats differ",
  });
}
