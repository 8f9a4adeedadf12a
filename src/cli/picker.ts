import { autocompleteMultiselect } from "@clack/prompts";
import { type Choice, choices } from "../operations/choices.ts";
import { InputError } from "../support/problems.ts";
import { note, printable } from "./output.ts";
import { isInteractive } from "./questions.ts";

export async function pickContenders(benchmarks: string[]): Promise<{ models: string[]; tests: string[] }> {
  if (!isInteractive()) throw new InputError("--pick needs a terminal. Name what to run with -m or --test.");
  const offered = await choices({ benchmarks });
  if (offered.length === 0)
    throw new InputError("There is nothing to pick. Put a key in .env, or list models in foliobench.yaml.");
  const widest = Math.max(0, ...offered.map(({ kind, about }) => (kind === "test" && about[0]?.length) || 0));
  const labelOf = ({ name, about: [first = "", ...rest], kind }: Choice): string =>
    printable([name, kind === "test" ? first.padEnd(widest) : first, ...rest].join("  ").trimEnd());
  const picked = await autocompleteMultiselect<Choice>({
    message: "What shall run? Type to search, Tab to choose, Enter to start.",
    options: offered.map((value) => ({ value, label: labelOf(value) })),
    filter: (search, { label = "" }) =>
      search
        .toLowerCase()
        .split(/\s+/)
        .every((word) => label.toLowerCase().includes(word)),
    maxItems: 15,
    required: true,
    output: process.stderr,
  });
  if (!Array.isArray(picked)) throw new InputError("Nothing was sent.");
  note(`Picked: ${picked.map(({ name }) => name).join(", ")}.`);
  const names = (wanted: Choice["kind"]): string[] =>
    picked.filter(({ kind }) => kind === wanted).map(({ name }) => name);
  return { models: names("model"), tests: names("test") };
}
