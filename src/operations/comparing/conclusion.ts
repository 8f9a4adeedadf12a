import { count } from "../../support/words.ts";
import type { BoardComparison } from "./board-comparison.ts";

type Figures = Omit<BoardComparison, "conclusion">;

/** An estimate of documents needed, which has no more than two digits of meaning. */
export function aboutDocuments(needed: number): string {
  if (needed > 100_000) return "over 100,000 labelled documents";
  const step = 10 ** Math.max(0, String(needed).length - 2);
  return `about ${count(Math.ceil(needed / step) * step, "labelled document")}`;
}

/** The comparison in plain words. */
export function conclusionOf(figures: Figures): string {
  const { a, b, verdict, difference, items, documents, documentsNeeded, fragile } = figures;
  const size = Math.abs(difference ?? 0);
  const gap = size < 0.0005 ? "less than 0.001" : size.toFixed(3);
  const [ahead, behind] = (difference ?? 0) < 0 ? [b.id, a.id] : [a.id, b.id];
  const price = priceOf(figures);
  const aside = price ? ` ${a.id} ${price}.` : "";
  switch (verdict) {
    case "no-shared-items":
      return `${a.id} and ${b.id} have no scored item in common, so they cannot be compared.`;
    case "one-document":
      return `${a.id} and ${b.id} share only one document, which cannot tell them apart. Label more documents.`;
    case "identical":
      return `${a.id} and ${b.id} score the same on all ${count(items, "shared item")}, though other documents could still differ.${aside}`;
    case "better":
    case "worse":
      return `${a.id} is ${verdict} than ${b.id}, by ${gap}${price && `, and ${price}`}.`;
    case "unclear": {
      if (documentsNeeded === null)
        return `${a.id} and ${b.id} have the same mean on these items, which does not show that they are equally good.${aside}`;
      const doubt = fragile
        ? "the lead is fragile: a few total failures, too rare to have shown up yet, would overturn it"
        : `${count(documents, "document")} cannot tell that from chance`;
      return `${ahead} is ${gap} ahead of ${behind}, but ${doubt}. It would probably take ${aboutDocuments(documentsNeeded)} in all to settle it.${aside}`;
    }
  }
}

function priceOf({ a, b, costRatio }: Figures): string {
  if (costRatio === null)
    return a.costPerItemUsd && b.costPerItemUsd === 0 ? "costs money, where the other is free" : "";
  if (costRatio === 0) return "is free";
  if (Math.abs(costRatio - 1) < 0.05) return "costs about the same";
  const rounded = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 2 });
  return costRatio > 1
    ? `costs ${rounded(costRatio)} times as much`
    : `costs ${rounded(100 * costRatio)}% as much`;
}
