import { parseXml } from "@rgrove/parse-xml";
import { obtain } from "../../support/collections.ts";
import type { Comparer, ScalarDefinition } from "../scalar-type.ts";
import { editDistance, unitDistance } from "../text/distance.ts";
import { type Fold, foldFor } from "../text/fold.ts";

interface Markup {
  key: string;
  source: string;
  /** Tags, which start with `<`, and runs of text, which start with a space. */
  tokens: string[];
  text: string;
  tags: number;
  form?: "document" | "fragment" | "malformed";
}

// Forgiving, because a truth that is itself malformed still shows which text and tags are wanted.
const TOKEN =
  /<!\[CDATA\[(.*?)(?:\]\]>|$)|<!--.*?(?:-->|$)|<[?!][^<>]*>|<(\/?[\p{L}_][^\s<>/]*)(\s(?:"[^"<]*"|'[^'<]*'|[^<>"'])*?)?(\/?)>|(<?[^<]+|<)/gsu;
const ATTRIBUTE = /\s([^\s=]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

function decode(text: string): string {
  return text.replace(/&(?:(amp|lt|gt|quot|apos)|#(x[\da-fA-F]{1,5}|\d{1,6}));/g, (_, name, code) =>
    name ? (ENTITIES[name] ?? "") : String.fromCodePoint(Number(`0${code}`)),
  );
}

function readMarkup(source: string, fold: Fold): Markup {
  const tokens: string[] = [];
  let [text, tags] = ["", 0];
  for (const [, literal, name, attributes = "", closed, escaped] of source.matchAll(TOKEN)) {
    if (name === undefined) {
      const run = fold(literal ?? decode(escaped ?? "")).replace(/\s+/g, "");
      if (run !== "") tokens.push(` ${run}`);
      text += run;
      continue;
    }
    const pairs = [...attributes.matchAll(ATTRIBUTE)].map(
      ([, key, a, b]) => ` ${key}="${decode(a ?? b ?? "")}"`,
    );
    tokens.push(`<${name}${pairs.sort().join("")}>`);
    if (closed) tokens.push(`</${name}>`);
    tags += closed ? 2 : 1;
  }
  return { key: tokens.join("\n"), source, tokens, text, tags };
}

function parses(source: string): boolean {
  try {
    parseXml(source);
    return true;
  } catch {
    return false;
  }
}

function formOf(markup: Markup): NonNullable<Markup["form"]> {
  if (markup.form === undefined && parses(markup.source)) markup.form = "document";
  markup.form ??= parses(`<root>${markup.source}</root>`) ? "fragment" : "malformed";
  return markup.form;
}

function similarity(truth: Markup, answer: Markup): number {
  if (truth.source === answer.source) return 1;
  const form = formOf(answer);
  if (form === "malformed") return formOf(truth) === "malformed" && truth.key === answer.key ? 1 : 0;
  if (form === "fragment" && formOf(truth) === "document") return 0;
  if (truth.key === answer.key) return 1;

  // With each tag as one character, the edits beyond those of the bare text are the tags' share.
  const units = new Map<string, string>();
  const unitOf = (tag: string): string => obtain(units, tag, () => String.fromCharCode(0xffff - units.size));
  const spell = ({ tokens }: Markup): string =>
    tokens.map((token) => (token.startsWith("<") ? unitOf(token) : token.slice(1))).join("");
  const textEdits = editDistance(truth.text, answer.text);
  const tagEdits = Math.max(0, unitDistance(spell(truth), spell(answer)) - textEdits);
  const text = 1 - textEdits / Math.max(1, truth.text.length, answer.text.length);
  const tags = Math.max(0, 1 - tagEdits / Math.max(1, truth.tags, answer.tags));
  return (text * (1 + tags)) / 2;
}

/** 0 unless well-formed; otherwise the similarity of the text, of which wrong tags take up to half. */
export const xml: ScalarDefinition = {
  options: ["ignore"],
  comparer(field): Comparer<Markup> {
    const fold = foldFor(field);
    return {
      read: (text) => readMarkup(text, fold),
      similarity,
      isBroken: (markup) => formOf(markup) === "malformed",
    };
  },
};
