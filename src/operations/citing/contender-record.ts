import type { ImportedRun } from "../../answers/answer.ts";
import type { Settings } from "../../models/model.ts";
import type { Setup } from "../../run/request.ts";
import type { Store } from "../../store/store.ts";
import { groupBy } from "../../support/collections.ts";
import type { JsonObject } from "../../support/json.ts";
import type { ScoredEntry } from "../results/scored-entry.ts";
import { distinctAnswers } from "../results/tally.ts";

/** One model that was asked for a contender, and what its stored replies say of it. */
export interface ModelRecord {
  role: "reader" | "ocr" | "judge";
  /** The id that was asked for, and those that came back. */
  asked: string;
  returned: string[];
  /** As declared, and each form in which they went out. Null where another tool asked. */
  settings: (Settings & Setup["transform"]) | null;
  sent: JsonObject[];
  replies: number;
  /** When the first and the last reply arrived, in ISO 8601. */
  from: string;
  to: string;
  /** Set if another tool collected these replies. */
  imported: Pick<ImportedRun, "source" | "testId" | "date"> | null;
}

export interface Asking {
  models: ModelRecord[];
  /** Its declaration in foliobench.yaml, unless it is imported, a vote or a cascade. */
  declared: object | null;
  /** The most answers that were scored for one item. */
  repeats: number;
}

export function askingOf(store: Store, { entry, attempts }: ScoredEntry): Asking {
  const { judge, contender } = entry;
  const setups = (entry.members ?? [entry]).flatMap(({ recipe }) => recipe.setups);
  const verdicts = new Map(
    attempts.flatMap(({ outcome }) => outcome.judging?.spent ?? []).map((one) => [one.id, one]),
  );
  const replies = [...distinctAnswers(attempts), ...verdicts.values()].filter(
    ({ kind }) => kind !== "failed",
  );
  const models = [...groupBy(replies, ({ setup }) => setup)].map(([key, own]): ModelRecord => {
    const via = [...setups, judge?.via].find((setup) => setup?.key === key);
    const [returned, sent] = [new Set<string>(), new Set<string>()];
    for (const answer of own) {
      const provenance = store.recordOf(answer)?.provenance;
      if (provenance?.returnedModel) returned.add(provenance.returnedModel);
      const { images: _, ...settings } = provenance?.sent ?? {};
      if (Object.keys(settings).length > 0) sent.add(JSON.stringify(settings));
    }
    const times = own.map(({ at }) => at).sort();
    const { model = entry.model, imported } = (own[0] && store.recordOf(own[0])?.provenance) ?? {};
    const isJudge = own.every(({ id }) => verdicts.has(id));
    return {
      role: isJudge ? "judge" : via?.model.kind === "ocr" ? "ocr" : "reader",
      asked: via?.model.id ?? model,
      returned: [...returned].sort(),
      settings: via ? JSON.parse(JSON.stringify({ ...via.settings, ...via.transform })) : null,
      sent: [...sent].sort().map((text) => JSON.parse(text)),
      replies: own.length,
      from: times[0] ?? "",
      to: times.at(-1) ?? "",
      imported: imported ? { source: imported.source, testId: imported.testId, date: imported.date } : null,
    };
  });
  let repeats = 0;
  for (const { score, repeat } of attempts) if (score) repeats = Math.max(repeats, repeat + 1);
  return {
    models,
    // The prompts are recorded by their text, and once.
    declared: contender && !entry.members ? { ...contender, prompt: undefined, system: undefined } : null,
    repeats,
  };
}
