import { stringify } from "yaml";
import type { RiseBenchmark } from "../checkout/checkout.ts";
import { arrayIn, member, stringIn, type Value } from "../python-json.ts";
import type { KnownBenchmark } from "./known-benchmark.ts";

function namesIn(list: Value): string[] {
  return arrayIn(list).flatMap((name) => stringIn(name)?.trim() || []);
}

function indented(value: unknown): string {
  return stringify(value, { lineWidth: 0 }).trimEnd().replace(/^/gm, "        ");
}

function declaration({ truths }: RiseBenchmark): string {
  const aliases = arrayIn(truths.get("persons") ?? null).flatMap((person) => {
    const [name, others] = [stringIn(member(person, "name")), namesIn(member(person, "alternateName"))];
    return name && others.length > 0 ? [[name.trim(), [...new Set(others)]] as const] : [];
  });
  return `groups:
  signed: has_signatures

# A reply may hold these directly, as the prompt shows, or under "metadata", as RISE's schema had it.
fields:
  letter_title: { type: list, of: text, score: false }
  send_date:
    type: list
    of: { type: date, empty: [None] }
  sender_persons: &persons
    type: list
    of:
      # The same person in any order, with initials or with a title.
      type: name
      empty: [None]
      # In angle brackets: inferred by the historians, not written in the letter. Neither required nor wrong.
      optional: ["<*>"]
      # From RISE's persons.json.
      aliases:
${indented(new Map(aliases))}
  receiver_persons: *persons
`;
}

export const businessLetters: KnownBenchmark = { declaration };
