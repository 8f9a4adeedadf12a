import type { Field } from "../../fields/field.ts";
import { NOT_CHOSEN } from "../../operations/init/choose-fields.ts";
import type { InitResult } from "../../operations/init.ts";
import { count, listed } from "../../support/words.ts";
import { nearPath } from "../output.ts";
import { table } from "./format.ts";
import { shortened } from "./prose.ts";

const LONGEST_EXAMPLE = 40;

function typeText({ type, of, values }: Field): string {
  if (of) return `list of ${typeText(of)}`;
  return values ? `enum (${listed(values, 3)})` : type;
}

function memberRows({ fields = {} }: Field, indent: string): string[][] {
  return Object.entries(fields).flatMap(([name, member]) => [
    [indent + name, typeText(member)],
    ...memberRows(member, `${indent}  `),
  ]);
}

function remarksOn(
  name: string,
  { optional, empty, ignore, dateOrder, score, fields = {}, of }: Field,
): string[] {
  const quoted = (texts: string[]): string => listed(texts.map((text) => `"${text}"`));
  return [
    ...(optional
      ? [`${name}: not of its type, so neither required nor penalised: ${quoted(optional)}.`]
      : []),
    ...(empty ? [`${name}: taken to mean "nothing": ${quoted(empty)}.`] : []),
    ...(ignore ? [`${name}: ${listed(ignore)} does not count.`] : []),
    ...(dateOrder ? [`${name}: the ${dateOrder === "mdy" ? "month" : "day"} comes first.`] : []),
    ...(score === false ? [`${name}: its column is empty, so it is asked for and not scored.`] : []),
    ...(of ? remarksOn(name, of) : []),
    ...Object.entries(fields).flatMap(([inner, member]) => remarksOn(`${name}.${inner}`, member)),
  ];
}

function blankRemark({ blank, unfinished, values, labelled }: InitResult): string[] {
  if (blank === "unlabelled") {
    const why = unfinished.length > 0 ? `, since ${listed(unfinished)} stops part of the way down` : "";
    return [`Blank cells are not scored${why}. If they mean "nothing", use --blank empty.`];
  }
  return Object.values(values).some(({ filled }) => filled < labelled)
    ? ['A blank cell means that the right answer is "nothing". Write ? where it is just not filled in.']
    : [];
}

/** What init made of the user's files. */
export function understoodLines(result: InitResult): string[] {
  const { name, item, items, pages, labelled, itemColumn, fields, values, leftOut, sheet } = result;
  const rows = Object.entries(fields).flatMap(([field, declared]) => {
    const { filled = 0, example = null } = values[field] ?? {};
    const text = example === null || declared.fields ? "" : [example].flat().map(String).join("; ");

    return [
      [`  ${field}`, typeText(declared), sheet ? "" : String(filled), shortened(text, LONGEST_EXAMPLE)],
      ...memberRows(declared, "    "),
    ];
  });
  const matched = itemColumn === null ? "" : ` (named by "${itemColumn}")`;
  return [
    `${name}: ${count(items, item)}${pages === items ? "" : ` with ${count(pages, "page")}`}, ${labelled.toLocaleString("en")} with truth${matched}.`,
    "",
    ...table([["  Field", "Type", ...(sheet ? [] : ["Filled", "Example"])], ...rows], "llrl"),
    "",
    ...Object.entries(fields).flatMap(([field, declared]) => remarksOn(field, declared)),
    ...leftOut.map(({ column, reason }) => `Left out ${column ? `"${column}"` : "a column"}: ${reason}.`),
    ...(leftOut.some(({ column, reason }) => column && reason !== NOT_CHOSEN)
      ? ["To choose the columns yourself, list them with --fields."]
      : []),
    ...blankRemark(result),
    ...(labelled < items && !sheet
      ? [`Not asked or scored, for lack of truth: ${count(items - labelled, item)}.`]
      : []),
    "Prompt:",
    ...result.prompt
      .trimEnd()
      .split("\n")
      .map((line) => `  ${line}`),
  ];
}

export function initLines(result: InitResult): string[] {
  const { files, models, sheet, name, problems } = result;
  if (files.length === 0) return [...understoodLines(result), "", "No benchmark was made."];
  const mend = problems.some(({ severity }) => severity === "error")
    ? "put right the problems above, then "
    : "";
  return [
    ...understoodLines(result),
    "",
    `Wrote ${files.map(nearPath).join(", ")}.`,
    models.length > 0
      ? `Models: ${models.join(", ")}.`
      : "No key was found. Put one in .env, as OPENAI_API_KEY=... (or ANTHROPIC_, GEMINI_, MISTRAL_), and name a model with -m when you run.",
    `Next: ${mend}${sheet ? `fill in ${nearPath(sheet)} for 30 documents or so, then ` : ""}foliobench check ${name}`,
  ];
}
