import { Document, isMap, isScalar, visit } from "yaml";
import type { Item } from "../../benchmark/item.ts";
import type { Field, Fields } from "../../fields/field.ts";
import { count } from "../../support/words.ts";
import type { About } from "./options.ts";

const COMMENTS: Record<string, string> = {
  documents: "Paths start from this file's folder. Your files stay where they are.",
  item: "What one request is about: document, page or folder.",
  truth: "The right answers. A document with no row, or a blank one, is not asked or scored.",
  blank: 'What a blank cell means: empty (the right answer is "nothing") or unlabelled (not scored).',
  prompt: "What the models are asked. After a change here, they are asked again.",
  fields:
    "What to extract. The type says how a value is compared: exact, text (any case and spacing),\n fuzzy (near misses earn part), transcription, number, date, time, boolean, name, list or rows.",
};

function shorthand({ type, of, fields, ...options }: Field): unknown {
  const members = { ...(of && { of: shorthand(of) }), ...(fields && { fields: shorthands(fields) }) };
  const rest = { ...options, ...members };
  return Object.keys(rest).length === 0 ? type : { type, ...rest };
}

function shorthands(fields: Fields): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, shorthand(field)]));
}

export function benchmarkYaml(settings: object, fields: Fields, schema: string): string {
  const document = new Document(
    { ...settings, fields: shorthands(fields) },
    { aliasDuplicateObjects: false },
  );
  document.commentBefore = ` yaml-language-server: $schema=${schema}`;
  visit(document, {
    Map(_, map) {
      const type = map.get("type");
      map.flow = typeof type === "string" && !map.has("fields") && map !== document.get("fields");
    },
    Seq(_, list) {
      list.flow = list !== document.get("truth");
    },
  });
  for (const { key } of isMap(document.contents) ? document.contents.items : []) {
    const comment = isScalar(key) ? COMMENTS[String(key.value)] : undefined;
    if (comment && isScalar(key)) Object.assign(key, { commentBefore: ` ${comment}`, spaceBefore: true });
  }
  return document.toString({ lineWidth: 0 });
}

/** With a byte-order mark, without which Excel garbles accents. */
export async function blankSheet(items: Item[], fields: Fields): Promise<string> {
  const { default: papa } = await import("papaparse");
  const headings = Object.keys(fields);
  const rows = items.map(({ id, names: [name = id, other] }) => {
    const file = other === undefined && !id.includes("#") ? name : id;
    // A spreadsheet would take these for formulas.
    return [/^[=+@-]/.test(file) ? `./${file}` : file, ...headings.map(() => "")];
  });
  return `\uFEFF${papa.unparse([["file", ...headings], ...rows])}\r\n`;
}

export function readme(name: string, about: About, fields: Fields, items: number): string {
  const section = (title: string, ...lines: (string | undefined)[]): string[] =>
    lines.some(Boolean) ? [`## ${title}`, lines.filter(Boolean).join("\n")] : [];
  const byKind = (lists: Record<string, string[]> = {}): string[] =>
    Object.entries(lists).map(([kind, names]) => `- ${kind}: ${names.join(", ")}`);
  const parts = [
    `# ${about.title ?? name}`,
    about.description ?? `How well models read ${count(items, "item")}.`,
    ...section("Source", about.source),
    ...section(
      "Fields",
      ...Object.entries(fields).map(
        ([field, { type, description }]) =>
          `- \`${field}\` (${type})${description ? `: ${description}` : ""}`,
      ),
    ),
    ...section("Tags", ...byKind(about.tags)),
    ...section("Contributors", ...byKind(about.contributors)),
    ...section("Licence", about.licence),
    ...section("Running it", "```sh", `foliobench check ${name}`, `foliobench run ${name}`, "```"),
  ];
  return `${parts.join("\n\n")}\n`;
}
