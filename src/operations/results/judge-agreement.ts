import { cohensKappa, type Kappa } from "../../analysis/kappa.ts";
import { readLabels } from "../../benchmark/labels.ts";
import type { Board } from "../../run/board.ts";
import type { Workspace } from "../workspace.ts";
import { scorerOf } from "./default-scoring.ts";
import { documentsOf } from "./scored-entry.ts";

export interface JudgeAgreement extends Kappa {
  judge: string;
  /** The labels, on any board. `agreement.items` of them are on answers that this board's judge has marked. */
  labels: number;
  disagreements: { item: string; contender: string; field: string; judge: "right" | "wrong" }[];
}

/**
 * How often the judge agrees with the user's `labels`; undefined without labels or a judge. Answers that
 * needed no judge are left out, since they would flatter it.
 */
export async function judgeAgreement(
  { store }: Workspace,
  board: Board,
): Promise<JudgeAgreement | undefined> {
  const judge = board.entries.find((entry) => entry.judge)?.judge;
  const labels = judge ? await readLabels(board.benchmark) : [];
  if (!judge || labels.length === 0) return undefined;
  const ledger = store.ledger();
  const places = new Map(board.items.map(({ id }, index) => [id, index]));
  const documents = documentsOf(board);
  const pairs: [boolean, boolean][] = [];
  const clusters: number[] = [];
  const disagreements: JudgeAgreement["disagreements"] = [];
  for (const label of labels) {
    const index = places.get(label.item) ?? -1;
    const [item, entry] = [board.items[index], board.entries.find(({ id }) => id === label.contender)];
    const outcome = item && entry?.recipe.outcomes(item, entry.repeats, ledger)[label.repeat];
    const ruled = outcome?.judging?.fields ?? [];
    const field = label.field ?? (ruled.length === 1 ? ruled[0] : undefined);
    if (!item || field === undefined || !ruled.includes(field)) continue;
    const isRight = scorerOf(board).score(item, outcome?.result?.read().values).fields[field]?.score === 1;
    pairs.push([isRight, label.isRight]);
    clusters.push(documents[index] ?? 0);
    if (isRight !== label.isRight)
      disagreements.push({
        item: item.id,
        contender: label.contender,
        field,
        judge: isRight ? "right" : "wrong",
      });
  }
  return { judge: judge.via.model.id, labels: labels.length, ...cohensKappa(pairs, clusters), disagreements };
}
