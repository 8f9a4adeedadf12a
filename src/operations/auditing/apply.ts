import { isObject, type Json } from "../../support/json.ts";
import type { Path } from "./dispute.ts";
import type { Suspect } from "./suspects.ts";

function changed(value: Json | undefined, [step, ...rest]: Path, suspect: Suspect): Json {
  if (step === undefined) return suspect.suggested;
  if (typeof step === "string") {
    const members = isObject(value) ? value : {};
    return {
      ...members,
      [step]: changed(Object.hasOwn(members, step) ? members[step] : null, rest, suspect),
    };
  }
  const rows = Array.isArray(value) ? value : [];
  if (rest.length > 0 || suspect.change === "replace")
    return rows.with(step, changed(rows[step], rest, suspect));
  return suspect.change === "add" ? rows.toSpliced(step, 0, suspect.suggested) : rows.toSpliced(step, 1);
}

/** Later and deeper places first, so that adding or removing a row moves none that is still to come. */
function backwards(a: Suspect, b: Suspect): number {
  const fork = a.path.findIndex((step, at) => step !== b.path[at]);
  const [own, other] = [a.path[fork], b.path[fork]];
  if (own !== undefined && other !== undefined)
    return String(other).localeCompare(String(own), "en", { numeric: true });
  return b.path.length - a.path.length || Number(a.change === "add") - Number(b.change === "add");
}

/** A top-level field's truth, with suggestions about it carried out. */
export function withSuggestions(value: Json | undefined, suspects: Suspect[]): Json {
  return suspects
    .toReversed()
    .sort(backwards)
    .reduce<Json>((result, suspect) => changed(result, suspect.path.slice(1), suspect), value ?? null);
}
