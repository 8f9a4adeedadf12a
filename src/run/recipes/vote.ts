import type { Ledger } from "../../answers/answer.ts";
import type { Reading } from "../../answers/read-reply.ts";
import type { Item } from "../../benchmark/item.ts";
import type { Task } from "../../benchmark/task.ts";
import { type Voted, vote } from "../../scoring/vote/vote.ts";
import { distinctBy, once } from "../../support/collections.ts";
import { callId } from "../request.ts";
import { type Outcome, type Recipe, unanswered } from "./recipe.ts";

export type Asked = Pick<Task, "fields" | "reply">;
type Result = NonNullable<Outcome["result"]>;

/** For each repeat, every member's outcome. A member without repeats, such as an OCR engine, serves all. */
export function outcomesByRepeat(
  members: Recipe[],
  item: Item,
  repeats: number,
  ledger: Ledger,
): Outcome[][] {
  const all = members.map((member) => member.outcomes(item, repeats, ledger));
  const lengths = all.map(({ length }) => length);
  if (lengths.includes(0)) return [];
  const repeated = lengths.filter((length) => length > 1 || length >= repeats);
  return Array.from({ length: repeated.length > 0 ? Math.min(...repeated) : 1 }, (_, repeat) =>
    all.map((own) => own[repeat] ?? own[0] ?? unanswered([], [])),
  );
}

/** `first` is the member to whom ties go before all others. */
function resultOf(results: Result[], { fields, reply }: Asked, first: number): Result {
  const readings = once(() => results.map((result) => result.read()));
  const voted = once((): Voted => {
    const answers = readings().map(({ values }) => values);
    return vote(fields, answers, { first });
  });
  return {
    voted,
    readings,
    read(): Reading {
      const { values, voters } = voted();
      return voters > 0 ? { outcome: "read", values, repairs: [] } : (readings()[first] as Reading);
    },
    // Published scorers and exports read this as they would a model's reply.
    get text() {
      const { values, cells, voters } = voted();
      const [only, another] = cells;
      if (voters === 0) return results[first]?.text ?? "";
      if (reply === "json" || !only || another || only.path.length > 1) return JSON.stringify(values);
      return results[only.agreeing[0] ?? -1]?.text ?? String(only.value ?? "");
    },
  };
}

/** The outcome that rests on all of `parts`. What they share, such as a page's OCR, counts once. */
export function joined(parts: Outcome[], asked: Asked, first = 0): Outcome {
  const states = ["failed", "open", "pending"] as const;
  const results = parts.flatMap(({ result }) => result ?? []);
  const judgings = parts.flatMap(({ judging }) => judging ?? []);
  return {
    state: states.find((state) => parts.some((part) => part.state === state)) ?? "answered",
    spent: distinctBy(
      parts.flatMap(({ spent }) => spent),
      ({ setup, input, id }) => setup + input + id,
    ),
    judging: judgings[0] && {
      spent: judgings.flatMap(({ spent }) => spent),
      fields: [...new Set(judgings.flatMap(({ fields }) => fields))],
    },
    due: distinctBy(
      parts.flatMap(({ due }) => due),
      callId,
    ),
    later: parts.flatMap(({ later }) => later),
    result: results.length === parts.length ? resultOf(results, asked, first) : undefined,
    failure: parts.find(({ failure }) => failure)?.failure,
  };
}

export function setupsOf(members: Recipe[]): Recipe["setups"] {
  return distinctBy(
    members.flatMap(({ setups }) => setups),
    ({ key }) => key,
  );
}

/** Asks every member, and votes once all have replied: one that is missing is not outvoted. */
export function voteRecipe(members: Recipe[], asked: Asked): Recipe {
  return {
    setups: setupsOf(members),
    own: members.flatMap(({ own }) => own),
    outcomes: (item, repeats, ledger) =>
      outcomesByRepeat(members, item, repeats, ledger).map((parts) => joined(parts, asked)),
  };
}
