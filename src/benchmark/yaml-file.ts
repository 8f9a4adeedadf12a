import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument, visit } from "yaml";
import type { z } from "zod";
import { error, InputError, messageOf, type Place, type Problem } from "../support/problems.ts";
import { readText } from "../support/text-file.ts";
import { didYouMean, listed } from "../support/words.ts";
import { keysAllowedAt, plainIssues } from "./schema-issues.ts";

const MOST_CHARACTERS = 5_000_000;

export interface YamlFile<T> {
  value: T;
  /** The line of a key, or of the nearest one above it that is written. */
  placeOf(...path: PropertyKey[]): Place;
}

const SYNTAX_ADVICE: Record<string, string> = {
  TAB_AS_INDENT: "Indent with spaces.",
  DUPLICATE_KEY: "Remove one of the two.",
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and put text that holds ": " in quotes.',
  BAD_DQ_ESCAPE: "Use single quotes around text with backslashes.",
};

/** Looked for only in a file that is at fault, since a prompt may hold them on purpose. */
const PASTING_TRACES: [RegExp, string][] = [
  [/^```/m, "this line of backticks came along when the text was copied. Remove it, and the closing one."],
  [
    /^ *(?:- +)?(?:-|[\w./-]+:)?\u00a0/m,
    "this line has a no-break space, as text copied from a web page does. Type its spaces again.",
  ],
];

/** Reads a YAML file and checks it against `schema`, naming every problem with its line. */
export function readYaml<T>(file: string, schema: z.ZodType<T>): YamlFile<T> {
  const text = readText(file).replace(/\r\n?/g, "\n");
  if (text.length > MOST_CHARACTERS) {
    throw new InputError("it is larger than 5 MB. Move long prompts and lists to files of their own.", {
      file,
    });
  }
  const lines = new LineCounter();
  const document = parseDocument(text, { lineCounter: lines, prettyErrors: false, merge: true });
  const at = (offset: number): Place => ({ file, line: lines.linePos(offset).line });
  const refusePasted = (): void => {
    for (const [trace, message] of PASTING_TRACES) {
      const offset = text.search(trace);
      if (offset >= 0) throw new InputError(message, at(offset));
    }
  };
  const [slip] = document.errors;
  if (slip) {
    refusePasted();
    const advice = SYNTAX_ADVICE[slip.code] ?? "Check the indentation, quotes and brackets.";
    throw new InputError(`this is not valid YAML (${slip.message}). ${advice}`, at(slip.pos[0]));
  }
  const placeOf = (...path: PropertyKey[]): Place => at(offsetOf(document, path));
  const parsed = schema.safeParse(contentOf(document, file), { reportInput: true });
  if (parsed.success) return { value: parsed.data, placeOf };

  refusePasted();
  const problems = plainIssues(parsed.error.issues).flatMap(({ path, message, unknownKeys }): Problem[] => {
    if (!unknownKeys)
      return [error(path.length > 0 ? `${path.join(".")}: ${message}` : message, placeOf(...path))];
    const known = keysAllowedAt(schema, path);
    return unknownKeys.map((key) => {
      if (known.includes(key))
        return error(
          `"${key}" does not go with the other keys here. Remove it, or them.`,
          placeOf(...path, key),
        );
      const choices = known.length > 0 ? ` Remove it, or use one of: ${listed(known, 40)}.` : " Remove it.";
      return error(`"${key}" is not a known key.${didYouMean(key, known) || choices}`, placeOf(...path, key));
    });
  });
  throw new InputError(problems.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)));
}

function contentOf(document: Document, file: string): unknown {
  visit(document, {
    Scalar(_, node) {
      // A shelfmark such as 007 is text, though YAML reads it as 7.
      if (typeof node.value === "number" && /^0\d/.test(node.source ?? "")) node.value = node.source;
    },
    // A key with nothing after it, as when all its entries are commented out, is as good as absent.
    Pair: (_, { value }, parents) =>
      parents.length === 2 && isScalar(value) && value.value === null ? visit.REMOVE : undefined,
  });
  try {
    return document.toJS() ?? {};
  } catch (cause) {
    throw new InputError(`it cannot be read (${messageOf(cause)}). Put text that starts with * in quotes.`, {
      file,
    });
  }
}

function offsetOf(document: Document, path: PropertyKey[]): number {
  for (let depth = path.length; depth > 0; depth--) {
    const parent = document.getIn(path.slice(0, depth - 1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => String(key) === String(path[depth - 1]))?.key
      : document.getIn(path.slice(0, depth), true);
    if (isNode(node) && node.range) return node.range[0];
  }
  return 0;
}
