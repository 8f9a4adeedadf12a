import type { Ledger } from "../../answers/answer.ts";
import type { Item } from "../../benchmark/item.ts";
import { correctionCell } from "../../benchmark/truth/corrections.ts";
import { draftColumns, draftHeading } from "../../benchmark/truth/model-drafts.ts";
import type { NewDraft } from "../../benchmark/truth/write-drafts.ts";
import type { Field, Fields, Values } from "../../fields/field.ts";
import { normalKey } from "../../fields/read-value.ts";
import { settleTruth } from "../../fields/truth-values.ts";
import { statedAnswer } from "../../fields/types/judged.ts";
import type { Entry } from "../../run/entry.ts";
import { type Voted, vote } from "../../scoring/vote/vote.ts";
import { isObject, type Json } from "../../support/json.ts";
import { cellName } from "../../support/words.ts";

function doubtsIn({ cells, outvoted }: Voted): string[] {
  return [...cells.filter(({ agreement }) => agreement < 1), ...outvoted].map(({ path }) => {
    const row = path.findIndex((step) => typeof step === "number");
    return row < 0 ? path.join(".") : cellName([path.slice(0, row).join("."), path[row] ?? 0]);
  });
}

/** A plain list is written as a person would type it. */
function cellOf(field: Field, value: Json): string {
  const isPlain = (one: Json): boolean => typeof one === "string" && !/[;|\n]|^[[{]/.test(one);
  const isTyped = field.type === "list" && !field.separator && Array.isArray(value) && value.every(isPlain);
  if (isTyped) return correctionCell(value.join("; "));
  return correctionCell(Array.isArray(value) && value.length === 0 ? null : value);
}

function asTruth(field: Field, value: Json, item: Item): ReturnType<typeof settleTruth>[number] {
  if (field.type === "choice") {
    const letters = normalKey(field, value, { options: item.options });
    return { value: letters || "?" };
  }
  const stated = field.type === "judged" && typeof value === "string" ? statedAnswer(value) : value;
  return settleTruth(field, [stated])[0] ?? { value };
}

/** `waiting` while any member has yet to answer, since a row is written only once. */
export function draftOf(
  item: Item,
  members: Entry[],
  { fields, labelled }: { fields: Fields; labelled: Values },
  ledger: Ledger,
): NewDraft | "waiting" | "unreadable" {
  const results = members.map(({ recipe }) => recipe.outcomes(item, 1, ledger)[0]?.result);
  if (results.includes(undefined)) return "waiting";
  const readers = members.flatMap((entry) => entry.members ?? entry);
  const readings = results.flatMap((result) => result?.readings?.() ?? result?.read() ?? []);
  // What a reply never got to would be drafted as "nothing", so one that is cut off is not heard.
  const answers = readings.map(({ outcome, values }) => (outcome === "read" ? values : undefined));
  const isWhole = readings.every(({ outcome }) => outcome !== "truncated");
  const voted =
    (isWhole && results[0]?.voted?.()) ||
    vote(fields, answers, { context: item.options && { options: item.options } });
  if (voted.voters === 0) return "unreadable";
  const isAlone = voted.voters === 1 && readers.length > 1;
  const doubts = new Set(isAlone ? Object.keys(fields) : doubtsIn(voted));
  const cells = new Map<string, string>();
  for (const { path, field } of draftColumns(fields)) {
    const given = path.reduce<Json>(
      (part, name) => (isObject(part) ? (part[name] ?? null) : null),
      voted.values,
    );
    const { value, problem } = asTruth(field, given, item);
    const isOpen = !Object.hasOwn(labelled, path[0] ?? "");
    if (problem && isOpen) {
      doubts.delete(path.join("."));
      doubts.add(`${path.join(".")} (not a valid ${field.type}: ${JSON.stringify(given)})`);
    }
    cells.set(draftHeading(path), isOpen && !problem ? cellOf(field, value) : "?");
  }
  const models = readers.filter((_, at) => answers[at]).map(({ id }) => id);
  return { item: item.id, doubts: [...doubts], models, cells };
}
