import { arrayIn, type Dict, isDict, member, membersOf, stringIn, type Value } from "../python-json.ts";
import type { KnownBenchmark } from "./known-benchmark.ts";

// The truths use the types of the Citation Style Language; a model may choose from only three.
const TYPES = new Map<Value, Value>([
  ["article-journal", "journal-article"],
  ["review", { anyOf: ["journal-article", "other"] }],
  ["chapter", "other"],
]);

function personIn(person: Value): Value {
  if (!isDict(person)) return person;
  return ["given", "family"].flatMap((part) => stringIn(member(person, part))?.trim() ?? []).join(" ");
}

function relationIn(relation: Value): Value {
  if (!isDict(relation)) return relation;
  // The prompt asks only for reviews, so any other relation may be given or left out.
  return member(relation, "reviewed") ?? { anyOf: [...Object.values(relation), null] };
}

/** The entry, followed by those printed under it with numbers of their own. */
function entriesIn(original: Value): Dict[] {
  const entry = Object.fromEntries(
    membersOf(original).map(([key, value]) => [key.replaceAll("-", "_"), value]),
  );
  const parts = arrayIn(member(entry, "related")).filter(isDict);
  entry.type = TYPES.get(member(entry, "type")) ?? member(entry, "type");
  if (entry.editor) entry.editor = arrayIn(entry.editor).map(personIn);
  if (entry.relation) entry.relation = relationIn(entry.relation);
  if (isDict(entry.reprint)) entry.reprint = Object.values(entry.reprint).join(", ");
  if (parts.length > 0) entry.related = parts.map((part) => member(part, "id"));
  return [entry, ...parts.flatMap(entriesIn)];
}

function reshaped(original: Value): Value {
  const metadata = member(original, "metadata");
  const entries = arrayIn(member(original, "entries")).flatMap(entriesIn);
  // Entries are filed under a year, which they do not repeat. Some truths add it and some do not.
  const year = stringIn(member(metadata, "year"));
  for (const entry of year ? entries : []) {
    if (String(entry.issued ?? year) === year) entry.issued = { anyOf: [year ?? null, null] };
  }
  return { metadata, entries };
}

export const bibliographicData: KnownBenchmark = {
  fillsPrompts: true,
  reshape: {
    why:
      "keys, entry types, editors and relations are written as the schema lets a model write them, " +
      "and a year that stands only in the running head may be given or left out",
    truth: reshaped,
  },
  declaration: `fields:
  # The running head of the page, which RISE does not score either.
  metadata:
    type: object
    score: false
    fields: { title: text, year: text, page_number: number }
  # Entries are paired by their content, so one that is skipped or invented costs only itself.
  entries:
    type: rows
    fields:
      id: { type: text, ignore: [punctuation] }
      type: { type: enum, values: [book, journal-article, other] }
      # With a threshold, a slip of a letter is forgiven and another title earns nothing.
      title: { type: fuzzy, threshold: 0.9, ignore: [punctuation] }
      container_title: { type: fuzzy, threshold: 0.9, ignore: [punctuation] }
      author:
        type: rows
        fields:
          family: text
          given: { type: text, ignore: [punctuation] }
      editor: { type: list, of: name }
      publisher: { type: fuzzy, threshold: 0.9, ignore: [punctuation] }
      publisher_place: { type: text, ignore: [punctuation] }
      issued: text
      relation: text
      volume: text
      page: text
      fascicle: text
      edition: text
      # The truth marks only the entries that are incomplete.
      incomplete: { type: boolean, empty: ["false"] }
      # The prompt does not say what belongs in these, or in what form.
      note: { type: text, score: false }
      event_date: { type: text, score: false }
      related: { type: list, of: text, score: false }
      reprint: { type: text, score: false }
`,
};
