import { z } from "zod";
import { isObject, type Json, type JsonObject } from "../support/json.ts";
import { didYouMean } from "../support/words.ts";

type Issue = z.core.$ZodIssue;

export interface PlainIssue {
  path: PropertyKey[];
  message: string;
  unknownKeys?: string[];
}

const KINDS: Record<string, string> = {
  string: "text",
  number: "a number, such as 3 or 0.5",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "keys with values, indented below it",
  record: "keys with values, indented below it",
};

/** Zod's issues in a researcher's words. Of several permitted forms, the one that was meant is judged. */
export function plainIssues(issues: readonly Issue[], above: PropertyKey[] = []): PlainIssue[] {
  return issues.flatMap((issue): PlainIssue[] => {
    const path = [...above, ...issue.path];
    if (issue.code === "unrecognized_keys")
      return [{ path, message: issue.message, unknownKeys: issue.keys }];
    if (issue.code === "invalid_key") return plainIssues(issue.issues, path);
    if (issue.code === "invalid_union") {
      const [meant] = issue.errors
        .filter((form) => !form.some(isOtherKind))
        .map((form) => plainIssues(form, path))
        .sort((a, b) => strangersAt(path, a) - strangersAt(path, b) || a.length - b.length);
      if (meant) return meant;
    }
    return [{ path, message: wordingOf(issue) }];
  });
}

/** How many of the keys at `path` a form does not know. */
function strangersAt(path: PropertyKey[], issues: PlainIssue[]): number {
  return issues.flatMap((issue) => (issue.path.length === path.length && issue.unknownKeys) || []).length;
}

function isOtherKind(issue: Issue): boolean {
  if (issue.path.length > 0) return false;
  if (issue.code === "invalid_union") return issue.errors.every((form) => form.some(isOtherKind));
  return issue.code === "invalid_type";
}

function kindsExpected(issue: Issue): string[] {
  if (issue.code === "invalid_union") return issue.errors.flat().flatMap(kindsExpected);
  return issue.code === "invalid_type" ? [KINDS[issue.expected] ?? issue.expected] : [];
}

function wordingOf(issue: Issue): string {
  // Messages of our own are kept; Zod's all begin like this.
  if (!/^(Invalid|Too) /.test(issue.message)) return issue.message;
  switch (issue.code) {
    case "invalid_type":
    case "invalid_union": {
      const expected = [...new Set(kindsExpected(issue))].join(", or ");
      return issue.input === undefined
        ? `this is missing. Add it, as ${expected}.`
        : `write this as ${expected}.`;
    }
    case "invalid_value": {
      const choices = issue.values.map(String);
      return `use one of: ${choices.join(", ")}.${didYouMean(String(issue.input), choices)}`;
    }
    case "too_small":
      if (issue.origin !== "number") return "this cannot be empty.";
      return `this must be ${issue.inclusive ? "at least" : "above"} ${issue.minimum}.`;
    case "too_big":
      return `this must be at most ${issue.maximum}.`;
    default:
      return issue.message;
  }
}

/** The JSON Schema of what a user may write. */
export function editorSchema(schema: z.ZodType): JsonObject {
  return z.toJSONSchema(schema, { io: "input", target: "draft-7", unrepresentable: "any" }) as JsonObject;
}

export function keysAllowedAt(schema: z.ZodType, path: PropertyKey[]): string[] {
  const root = editorSchema(schema);
  const formsOf = (node: Json | undefined): JsonObject[] => {
    if (!isObject(node)) return [];
    if (typeof node.$ref === "string") {
      const steps = node.$ref.split("/").slice(1);
      return formsOf(
        steps.reduce<Json | undefined>((at, step) => (isObject(at) ? at[step] : undefined), root),
      );
    }
    return [node, ...[node.anyOf, node.oneOf, node.allOf].flat().flatMap(formsOf)];
  };
  const below = (form: JsonObject, step: PropertyKey): Json | undefined =>
    typeof step === "number"
      ? form.items
      : ((isObject(form.properties) ? form.properties[String(step)] : undefined) ??
        form.additionalProperties);
  const forms = path.reduce(
    (above, step) => above.flatMap((form) => formsOf(below(form, step))),
    formsOf(root),
  );
  return [
    ...new Set(forms.flatMap(({ properties }) => (isObject(properties) ? Object.keys(properties) : []))),
  ];
}
