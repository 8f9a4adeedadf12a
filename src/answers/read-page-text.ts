import type { Field, Fields, Values } from "../fields/field.ts";
import type { Json } from "../support/json.ts";

function captured(match: RegExpMatchArray): string | null {
  // Of alternatives such as `No\. (\d+)|Nr\. (\d+)`, only one group takes part.
  const text = match.length > 1 ? match.slice(1).find((group) => group !== undefined) : match[0];
  return text?.trim() || null;
}

function members(match: RegExpMatchArray, fields: Fields): Values {
  const groups = match.groups ?? {};
  return Object.fromEntries(
    Object.entries(fields).map(([name, field]) => [
      name,
      Object.hasOwn(groups, name) ? groups[name]?.trim() || null : find(match[0], field),
    ]),
  );
}

function find(text: string, field: Field): Json {
  const pattern = field.pattern ?? field.of?.pattern;
  const columns = field.fields ?? field.of?.fields;
  if (pattern === undefined) {
    if (field.type === "object") return readPageText(text, columns ?? {});
    return field.type === "transcription" ? text.trim() : null;
  }
  const readMatch = (match: RegExpMatchArray): Json => (columns ? members(match, columns) : captured(match));
  if (field.type === "list" || field.type === "rows") {
    const matches = [...text.matchAll(new RegExp(pattern, "gmu"))].filter((match) => match[0] !== "");
    return matches.map(readMatch).filter((value) => value !== null);
  }
  const match = new RegExp(pattern, "mu").exec(text);
  return match && readMatch(match);
}

/** What the fields' patterns find in the plain text of a page. */
export function readPageText(text: string, fields: Fields): Values {
  return Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, find(text, field)]));
}
