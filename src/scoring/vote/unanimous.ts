import type { Field, Fields } from "../../fields/field.ts";
import { isWeighed } from "../../fields/field.ts";
import { memberOf } from "../../fields/shape.ts";
import type { Voted, VotedCell } from "./vote.ts";

function isScored(fields: Fields, path: VotedCell["path"]): boolean {
  let field: Field | undefined = { type: "object", fields };
  for (const step of path) {
    field = typeof step === "number" ? memberOf(field) : field.fields?.[step];
    if (!field || !isWeighed(field)) return false;
  }
  return true;
}

/** Whether those who voted agree on everything that is scored. Free notes would never be worded alike. */
export function isUnanimous(fields: Fields, { cells, outvoted }: Voted): boolean {
  const disputed = [...cells.filter(({ agreeing, voters }) => agreeing.length < voters), ...outvoted];
  return !disputed.some(({ path }) => isScored(fields, path));
}
