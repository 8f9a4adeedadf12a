import { fieldsDeclaration } from "../../src/fields/declaration.ts";
import { createScorer } from "../../src/scoring/scorer.ts";

/** Scores and explains an answer under fields as they are declared in a benchmark. */
export function scoreItem(fields, truth, answer, options = {}) {
  const scorer = createScorer(fieldsDeclaration.parse(fields), options);
  const prepared = scorer.prepare(truth);
  return { ...scorer.score(prepared, answer), explained: scorer.explain(prepared, answer) };
}

export function scoreField(field, truth, answer) {
  const { fields, explained } = scoreItem({ x: field }, { x: truth }, { x: answer });
  return { ...fields.x, explained };
}
