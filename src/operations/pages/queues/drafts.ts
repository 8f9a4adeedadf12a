import { draftId } from "../../../benchmark/truth/model-drafts.ts";
import { settleTruth } from "../../../fields/truth-values.ts";
import type { Queue } from "./queue.ts";

export const drafts: Queue = {
  title: "Drafts",
  whenEmpty: '"foliobench draft" has models draft the truth of unlabelled items.',
  dismissal: "Dismiss",
  origin: "draft",
  entries({ board: { truth, fields } }) {
    return [...truth.drafts.values()].flatMap(({ item, values, doubts, models }) =>
      [...values].flatMap(([name, value]) => {
        const field = fields[name];
        if (!field || Object.hasOwn(truth.values.get(item) ?? {}, name)) return [];
        const own = doubts
          .split("; ")
          .filter((doubt) => doubt === name || [".", ",", " "].some((mark) => doubt.startsWith(name + mark)));
        const advice = own.length > 0 ? `Look closely at ${own.join("; ")}.` : "Check it against the scan.";
        const suggested = settleTruth(field, [value])[0]?.value ?? null;
        const reason = `Drafted by ${models || "models"}. ${advice}`;
        return [{ item, field: name, suggested, ids: [draftId(item, name, value)], reason }];
      }),
    );
  },
};
