import { truthOf } from "../../../run/board.ts";
import { groupBy } from "../../../support/collections.ts";
import type { Json } from "../../../support/json.ts";
import { cellName } from "../../../support/words.ts";
import { withSuggestions } from "../../auditing/apply.ts";
import { auditBoards } from "../../auditing/audit-boards.ts";
import type { Suspect } from "../../auditing/suspects.ts";
import type { Queue } from "./queue.ts";

function plain(value: Json): string {
  if (value === null) return "";
  return typeof value === "object"
    ? Object.values(value).map(plain).filter(Boolean).join(", ")
    : String(value);
}

const quoted = (value: Json): string => (plain(value) ? `“${plain(value)}”` : "nothing");

function reasonOf({ path, change, truth, suggested, words, models, of }: Suspect): string {
  const who = `${path.length > 1 ? `${cellName(path.slice(1))}: ` : ""}${models.length} of ${of} models`;
  if (change === "add") return `${who} also give ${quoted(suggested)}.`;
  if (change === "remove") return `${who} do not give ${quoted(truth)}.`;
  const places = (words ?? [{ truth, suggested }]).map(
    (one) => `${quoted(one.suggested)} where the truth has ${quoted(one.truth)}`,
  );
  return `${who} read ${places.join(", ")}.`;
}

/** The form holds a whole field, so all suspects in one field are one entry. */
export const audit: Queue = {
  title: "Audit",
  whenEmpty: "The audit needs answers from at least two different models, and lists what they agree against.",
  dismissal: "The truth is right",
  origin: "audit",
  entries({ board, workspace }) {
    const items = new Map(board.benchmark.items.map((item) => [item.id, item]));
    const { suspects } = auditBoards([board], workspace.store.ledger());
    return [...groupBy(suspects, ({ item, path }) => JSON.stringify([item, path[0]])).values()].flatMap(
      (group) => {
        const [item, field] = [items.get(group[0]?.item ?? ""), String(group[0]?.path[0])];
        if (!item) return [];
        const suggested = withSuggestions(truthOf(board, item)[field], group);
        const ids = group.map(({ id }) => id);
        return [{ item: item.id, field, suggested, ids, reason: group.map(reasonOf).join("\n") }];
      },
    );
  },
};
