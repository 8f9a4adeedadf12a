import { homedir } from "node:os";
import type { FieldChoice, InitOptions, InitResult } from "../../operations/init.ts";
import type { Asker } from "./asker.ts";

/** Asks about one topic, and gives what changes. `seen` is what the answers so far come to. */
type Step = (ask: Asker, options: Partial<InitOptions>, seen?: InitResult) => Promise<Partial<InitOptions>>;

const TAGS = {
  "document type": "index-cards, letter-pages",
  writing: "handwritten-source, printed-source",
  century: "century-19th",
  language: "language-german",
  layout: "list-like, text-like",
  task: "transcription, ner-entries",
};
const ROLES = ["domain expert", "data curator", "annotator", "analyst", "engineer"];
const TYPES = {
  text: "text: equal, in any case and spacing",
  exact: "exact: every character",
  fuzzy: "fuzzy: near misses earn part",
  transcription: "transcription: character error rate",
  number: "number",
  date: "date or year",
  time: "time of day",
  boolean: "yes or no",
  name: "name of a person",
  list: "list of texts",
};
const METRICS = {
  score: "The default score: near misses earn part, invented values cost",
  accuracy: "Share of cells that are right",
  f1: "F1 of the cells",
  anls: "ANLS*",
};

const optional = async (ask: Asker, message: string, initial?: string): Promise<string | undefined> =>
  (await ask.text(message, initial)) || undefined;

const listOf = (typed: string): string[] =>
  typed
    .split(/[,;]/)
    .map((one) => one.trim())
    .filter(Boolean);

/** A folder dragged into a terminal comes in quotes, or with its spaces escaped. */
const typedPath = (typed: string): string =>
  typed
    .replace(/^(["'])(.*)\1$/, "$2")
    .replaceAll("\\ ", " ")
    .replace(/^~(?=$|[\\/])/, homedir);

async function listsBy(
  ask: Asker,
  questions: [string, string][],
  earlier: Record<string, string[]> = {},
): Promise<Record<string, string[]> | undefined> {
  const lists: [string, string[]][] = [];
  for (const [kind, question] of questions) {
    const list = listOf(await ask.text(question, earlier[kind]?.join(", ")));
    if (list.length > 0) lists.push([kind, list]);
  }
  return lists.length > 0 ? Object.fromEntries(lists) : undefined;
}

const editFields: Step = async (ask, { fields: given }, seen) => {
  const isDefault = seen?.sheet && !given;
  const fields = Object.entries(isDefault ? {} : (seen?.fields ?? {})).map(
    ([name, { type, description, from }]): FieldChoice => ({
      name: typeof from === "string" ? from : name,
      type,
      description,
    }),
  );
  for (;;) {
    const labels = Object.fromEntries(
      fields.map(({ name, type }, at) => [`#${at}`, `${name} (${type ?? "as found"})`]),
    );
    const done = fields.length > 0 ? "These are right" : "None: transcribe the whole text";
    const choice = await ask.choose<string>("Fields to extract", { done, add: "Add a field", ...labels });
    if (choice === "done") return { fields };
    const at = choice === "add" ? fields.length : Number(choice.slice(1));
    const name = fields[at]?.name ?? (await ask.text(seen?.sheet ? "Its name" : "Its column in the truth"));
    if (!name) continue;
    const now = fields[at]?.type ?? "text";
    const type = await ask.choose<string>(
      `Type of ${name}`,
      { [now]: now, ...TYPES, remove: "Remove this field" },
      now,
    );
    if (type === "remove") fields.splice(at, 1);
    else
      fields[at] = {
        name,
        type,
        description: await optional(ask, "What should the model know about it?", fields[at]?.description),
      };
  }
};

export const STEPS = {
  "Name and files": async (ask, options) => {
    let documents = "";
    while (!documents) documents = typedPath(await ask.text("Folder with your scans", options.documents));
    const truth = await optional(
      ask,
      "Spreadsheet or folder with the right answers (none: I write a sheet)",
      options.truth,
    );
    const name = await optional(ask, "Short name for commands, such as letters", options.name);
    return { documents, truth: truth && typedPath(truth), name };
  },
  Fields: editFields,
  "Titles and description": async (ask, options) => ({
    title: await optional(ask, "Title", options.title),
    shortTitle: await optional(ask, "Short title, for charts", options.shortTitle),
    description: await optional(ask, "Description", options.description),
  }),
  "Prompt and role": async (ask, options, seen) => ({
    prompt: await optional(
      ask,
      `Prompt (none: ${seen && !options.prompt ? "the draft above" : "a draft"})`,
      options.prompt,
    ),
    system: await optional(ask, 'The model\'s role, such as "You are an archivist."', options.system),
  }),
  "Ranking metric": async (ask, options) => ({
    metric: await ask.choose("Rank by", METRICS, options.metric),
  }),
  Tags: async (ask, { tags }) => ({
    tags: await listsBy(
      ask,
      Object.entries(TAGS).map(([kind, such]) => [kind, `Tags for ${kind}, such as ${such}`]),
      tags,
    ),
  }),
  "Contributors, source and licence": async (ask, options) => ({
    contributors: await listsBy(
      ask,
      ROLES.map((role) => [role, `Who was ${role}? (First Last, First Last)`]),
      options.contributors,
    ),
    source: await optional(ask, "Who holds the documents?", options.source),
    licence: await optional(ask, "Licence, such as CC-BY-4.0", options.licence),
  }),
  Models: async (ask, { models }) => ({
    models: listOf(
      await ask.text("Models, such as openai/gpt-5-mini (none: suggested for your keys)", models?.join(", ")),
    ),
  }),
} satisfies Record<string, Step>;
