import { groupBy } from "../../support/collections.ts";
import { readEdits, type TruthEdit } from "./edit-log.ts";
import type { Truth } from "./load-truth.ts";

/** How far models had a hand in a truth. A value is one top-level field of one item. */
export interface ModelShare {
  values: number;
  /** Began as a model's draft, and were confirmed or corrected by a person. */
  drafted: number;
  draftedItems: number;
  /** Who drafted them, as the sheet of drafts says. */
  draftedBy: string[];
  /** Were changed at the audit's suggestion. */
  audited: number;
}

export function modelShareOf(folder: string, truth: Truth, items: string[]): ModelShare {
  const edits = readEdits(folder);
  const undone = new Set(edits.map(({ undoes }) => undoes));
  const standing = groupBy(
    edits.filter((edit) => !edit.undoes && !undone.has(edit.id)),
    ({ item }) => item,
  );
  const share: ModelShare = { values: 0, drafted: 0, draftedItems: 0, draftedBy: [], audited: 0 };
  const drafters = new Set<string>();
  for (const item of items) {
    const names = Object.keys(truth.values.get(item) ?? truth.unmatched.get(item) ?? {});
    const came = (name: string, from: TruthEdit["origin"]): boolean =>
      standing.get(item)?.some(({ field, origin }) => field === name && origin === from) ?? false;
    const drafted = names.filter((name) => truth.isFromDraft(item, name) || came(name, "draft")).length;
    share.values += names.length;
    share.drafted += drafted;
    share.audited += names.filter((name) => came(name, "audit")).length;
    if (drafted === 0) continue;
    share.draftedItems++;
    for (const model of truth.drafts.get(item)?.models.split(/\s*;\s*/) ?? []) if (model) drafters.add(model);
  }
  return { ...share, draftedBy: [...drafters].sort() };
}
