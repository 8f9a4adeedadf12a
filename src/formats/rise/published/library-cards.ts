import { member } from "../python-json.ts";
import { leafF1, pooledF1 } from "./leaf-f1.ts";
import type { Scorer } from "./scorer.ts";

const IGNORED = new Set(["examination", "publication.reprint_note", "library_reference.publication_number"]);

export const libraryCards: Scorer = {
  ...pooledF1,
  forItem: (truth) =>
    leafF1(member(truth, "response_text"), {
      isIgnored: (path) => IGNORED.has(path) || path.startsWith("examination."),
      isEmpty: (value) => value === null || value === "",
    }),
};
