import type { CostRange, RunEstimate } from "../../run/estimate.ts";
import { groupBy, sum } from "../../support/collections.ts";
import { count, dollars } from "../../support/words.ts";
import { table } from "./format.ts";

function rangeText({ lowUsd, highUsd }: CostRange): string {
  if (lowUsd === null || highUsd === null) return "price unknown";
  if (highUsd === 0) return "free";
  const [low, high] = [dollars(lowUsd), dollars(highUsd)];
  return low === high ? `about ${high}` : `${low} to ${high}`;
}

export function estimateLines(estimate: RunEstimate): string[] {
  const { requests, unpricedRequests, parts } = estimate;
  if (requests === 0) return ["Nothing new to ask."];
  const models = [...groupBy(parts, ({ model }) => model)].map(([model, own]) => {
    const total = (bound: keyof CostRange): number | null =>
      own.some((part) => part[bound] === null) ? null : sum(own.map((part) => part[bound] ?? 0));
    const range = { lowUsd: total("lowUsd"), highUsd: total("highUsd") };
    const basedOn = sum(own.map((part) => part.basedOn));
    const basis = basedOn > 0 && range.highUsd ? `going by ${count(basedOn, "stored answer")}` : "";
    const [most, likely] = [
      sum(own.map((part) => part.requests)),
      sum(own.map((part) => part.likelyRequests)),
    ];
    return [
      `  ${model}`,
      likely < most
        ? `about ${likely.toLocaleString("en")} of ${count(most, "request")}`
        : count(most, "request"),
      rangeText(range),
      own.some(({ batch }) => batch) ? "as a batch" : "",
      basis,
    ];
  });
  const unknown =
    unpricedRequests > 0 ? `, not counting ${unpricedRequests.toLocaleString("en")} of unknown price` : "";
  const cost = unpricedRequests === requests ? "price unknown" : `${rangeText(estimate)}${unknown}`;
  return [`Estimate: ${count(requests, "request")}, ${cost}.`, ...table(models, "lrl")];
}
