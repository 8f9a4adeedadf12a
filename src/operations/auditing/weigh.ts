import { groupBy, sum } from "../../support/collections.ts";
import type { Json } from "../../support/json.ts";
import type { Claim, Dispute } from "./dispute.ts";
import type { TrackRecord } from "./track-record.ts";
import type { Witness } from "./witnesses.ts";

/** Of all the weight, what a suggestion needs; and how many times that of the truth. */
const LEAST_SHARE = 0.4;
const LEAST_LEAD = 2.5;
/** A model that arrives at the truth's very value is strong evidence that it is no slip. */
const FOR_THE_TRUTH = 2;
const FOR_NEITHER = 0.5;

export interface Support {
  /** Higher is more suspicious. It orders one audit's suspects, and is no probability. */
  evidence: number;
  /** The distinct models that give the suggestion, and how many families they are from. */
  models: string[];
  families: number;
  /** The distinct models that side with the truth, and that answered. */
  forTruth: number;
  of: number;
}

export interface Finding extends Support {
  dispute: Dispute;
  suggested: Json;
  suggestedKey: string;
}

/** `readers` are the witnesses, by a claim's `reader`. Undefined unless independent models agree on a rival. */
export function weigh(dispute: Dispute, readers: Witness[], record: TrackRecord): Finding | undefined {
  const { claims, column } = dispute;
  const witness = ({ reader }: Claim): Witness => readers[reader] as Witness;
  const byModel = groupBy(claims, (claim) => witness(claim).model);
  const families = groupBy(byModel.values(), ([first]) => witness(first as Claim).family);
  // A model's answers share its one voice, and four models of a family count as two.
  const weights = new Map<Claim, number>();
  for (const kin of families.values()) {
    for (const own of kin) {
      for (const claim of own)
        weights.set(
          claim,
          record.weight(column, claim.reader, claim.isFilled) / own.length / Math.sqrt(kin.length),
        );
    }
  }
  const weightOf = (some: Claim[]): number => sum(some.map((claim) => weights.get(claim) ?? 0));
  const heaviest = (groups: Claim[][]): Claim[] =>
    groups.reduce((best, group) => (weightOf(group) > weightOf(best) ? group : best), []);
  const modelsIn = (some: Claim[]): string[] =>
    [...groupBy(some, (claim) => witness(claim).model)].flatMap(([model, own]) =>
      2 * own.length >= (byModel.get(model)?.length ?? 0) ? [model] : [],
    );

  const loyal = claims.filter(({ stance }) => stance === "truth");
  const rivals = claims.filter(({ stance }) => stance === "rival");
  const [forTruth, all] = [weightOf(loyal), weightOf(claims)];
  if (weightOf(rivals) < LEAST_LEAD * forTruth) return undefined;
  const alike = [...groupBy(rivals, ({ key }) => key).values()];
  const [leader] = heaviest([...groupBy(heaviest(alike), ({ value }) => JSON.stringify(value)).values()]);
  if (!leader) return undefined;
  const backing = alike
    .filter(([one]) => one && (one.key === leader.key || dispute.areAlike(leader, one)))
    .flat();
  const [weight, models] = [weightOf(backing), modelsIn(backing)];
  const loyalModels = modelsIn(loyal).filter((model) => !models.includes(model)).length;
  if (models.length < 2 || models.length <= loyalModels) return undefined;
  if (weight < LEAST_SHARE * all || weight < LEAST_LEAD * forTruth) return undefined;
  return {
    dispute,
    suggested: leader.value,
    suggestedKey: leader.key,
    evidence: weight - FOR_THE_TRUTH * forTruth - FOR_NEITHER * (all - weight - forTruth),
    models,
    families: new Set(
      backing.map(witness).flatMap(({ model, family }) => (models.includes(model) ? [family] : [])),
    ).size,
    forTruth: loyalModels,
    of: byModel.size,
  };
}
