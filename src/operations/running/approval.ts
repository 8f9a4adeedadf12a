import type { RunEstimate } from "../../run/estimate.ts";
import { InputError } from "../../support/problems.ts";
import { count, dollars, listed } from "../../support/words.ts";

const UNASKED_USD = 1;
/** An estimate's upper end is no hard limit, and a run should not stop for a few cents. */
const LEEWAY = 1.2;
const UNASKED_UNPRICED_REQUESTS = 200;

export interface ApprovalOptions {
  /** The most to spend, in USD. */
  budget?: number;
  /** Approves the estimate, whatever it is. */
  yes?: boolean;
  /** Asked when the run needs a yes. Without it, such a run is refused. */
  confirm?: (question: string, estimate: RunEstimate) => Promise<boolean>;
}

/** Why the run may not start unasked, if it may not. */
function concernOf(
  { highUsd, unpricedRequests, parts }: RunEstimate,
  budget: number | undefined,
): string | undefined {
  const unpriced = listed([
    ...new Set(parts.filter((part) => part.highUsd === null).map(({ model }) => model)),
  ]);
  if (unpricedRequests > 0 && budget !== undefined) {
    return `A budget cannot cover ${unpriced}, whose price is unknown (add it under "prices:" in foliobench.yaml).`;
  }
  if (unpricedRequests > UNASKED_UNPRICED_REQUESTS) {
    return `This sends ${count(unpricedRequests, "request")} of unknown price, to ${unpriced}.`;
  }
  return highUsd > UNASKED_USD && budget === undefined
    ? `This may cost up to ${dollars(highUsd)}.`
    : undefined;
}

/** The cost at which a run stops because nobody has agreed to it. A yes to "up to $5" is no yes to $50. */
export function agreedUsd(
  { highUsd, unpricedRequests }: RunEstimate,
  isApproved: boolean,
  { budget, yes, confirm }: ApprovalOptions,
): number {
  if (budget !== undefined) return Infinity;
  if (!isApproved) return UNASKED_USD;
  return confirm && !yes && unpricedRequests === 0 ? LEEWAY * highUsd : Infinity;
}

/** Throws unless the run may go ahead. Returns whether the user said yes, as opposed to not being asked. */
export async function approveSpending(
  estimate: RunEstimate,
  { budget, yes, confirm }: ApprovalOptions,
): Promise<boolean> {
  const concern = concernOf(estimate, budget);
  if (yes || concern === undefined) return yes === true;
  if (!confirm) {
    const limit = estimate.unpricedRequests === 0 ? ", or set a limit with --budget" : "";
    throw new InputError(`${concern} Nothing was sent. Add --yes to go ahead${limit}.`);
  }
  if (!(await confirm(`${concern} Go ahead?`, estimate))) throw new InputError("Nothing was sent.");
  return true;
}
