import { jsonrepair } from "jsonrepair";
import { sum } from "../../../support/collections.ts";
import { arrayIn, isDict, member, parsePythonJson, stringIn, type Value } from "../python-json.ts";
import { type Counts, mean, rates, round, trim } from "./primitives.ts";
import { column, type Metrics, type Scorer } from "./scorer.ts";

const PERSON_FIELDS = ["sender_persons", "receiver_persons"];
const FIELDS = ["send_date", ...PERSON_FIELDS];
const NOBODY = new Set(["", "null", "None"]);

/** Angle brackets mark a person who is inferred, and not named in the letter. */
function withoutBrackets(name: string): string {
  return name.replace(/^<<(.*)>>$|^<(.*)>$/s, "$1$2");
}

function letterIn(answer: Value): Value {
  if (!isDict(answer)) return null;
  if (!Object.hasOwn(answer, "metadata")) return Object.hasOwn(answer, "error") ? null : answer;
  const metadata = member(answer, "metadata");
  if (typeof metadata !== "string") return metadata;
  try {
    // The repair reads Python literals too: single quotes, None and trailing commas.
    return parsePythonJson(jsonrepair(metadata));
  } catch {
    return null;
  }
}

function dateIn(letter: Value): Set<Value> {
  const value = member(letter, "send_date");
  const date = Array.isArray(value) ? (value[0] ?? null) : value;
  return new Set(date === null || date === "null" ? [] : [date]);
}

function namesIn(value: Value): string[] {
  const names = typeof value === "string" ? value.split("|") : arrayIn(value);
  return names.flatMap((name) => stringIn(name) ?? stringIn(member(name, "name")) ?? []).map(trim);
}

/** Each spelling to the first of `names` that it stands for. */
function spellingsOf(names: string[], persons: Value[]): Map<Value, string> {
  const spellings = new Map<Value, string>();
  for (const name of names) {
    // RISE trims the names in truths and answers, but not those in persons.json, some of which end in a space.
    const person = persons.find((entry) => member(entry, "name") === name) ?? null;
    for (const spelling of [name, ...arrayIn(member(person, "alternateName"))]) {
      if (!spellings.has(spelling)) spellings.set(spelling, name);
    }
  }
  return spellings;
}

function compareSets(field: string, expected: Set<Value>, given: Set<Value>): Metrics {
  const tp = [...given].filter((value) => expected.has(value)).length;
  return { [`${field}_tp`]: tp, [`${field}_fp`]: given.size - tp, [`${field}_fn`]: expected.size - tp };
}

function pooledF1(items: Metrics[], fields: string[]): number {
  const total = (kind: keyof Counts): number =>
    sum(fields.flatMap((field) => column(items, `${field}_${kind}`)));
  return rates({ tp: total("tp"), fp: total("fp"), fn: total("fn") }).f1;
}

export const businessLetters: Scorer = {
  forItem(truth, { readFile }) {
    const persons = arrayIn(readFile("persons.json"));
    const personFields = PERSON_FIELDS.map((field) => {
      const names = namesIn(member(truth, field)).filter(
        (name) => name !== "None" && withoutBrackets(name) === name,
      );
      return { field, expected: new Set(names), spellings: spellingsOf(names, persons) };
    });
    const date = dateIn(truth);
    return (answer) => {
      const letter = letterIn(answer);
      const metrics = compareSets("send_date", date, dateIn(letter));
      for (const { field, expected, spellings } of personFields) {
        const given = namesIn(member(letter, field))
          .map((name) => trim(withoutBrackets(name)))
          .map((name) => spellings.get(name) ?? name)
          .filter((name) => !NOBODY.has(name));
        Object.assign(metrics, compareSets(field, expected, new Set(given)));
      }
      return metrics;
    };
  },
  run: (items) => ({
    f1_macro: round(mean(FIELDS.map((field) => pooledF1(items, [field]))), 2),
    f1_micro: round(pooledF1(items, FIELDS), 2),
  }),
  // RISE gives a letter only counts, so its share is the F1 of those.
  ranking: { metric: "f1_macro", ofItem: (item) => pooledF1([item], FIELDS) },
};
