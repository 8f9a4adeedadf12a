import { obtain } from "../../../support/collections.ts";
import { readJsonFile } from "../json-file.ts";
import { byCodePoint, member, membersOf, numberIn } from "../python-json.ts";
import { modelId } from "./tests-table.ts";

/** In USD per million tokens. */
export interface DatedPrice {
  date: string;
  input: number;
  output: number;
}

/** By model, oldest first. */
export type Pricing = Map<string, DatedPrice[]>;

export function readPricing(file: string): Pricing {
  const pricing: Pricing = new Map();
  const days = membersOf(member(readJsonFile(file), "pricing")).sort(([a], [b]) => byCodePoint(a, b));
  for (const [date, providers] of days) {
    for (const [provider, models] of membersOf(providers)) {
      for (const [name, price] of membersOf(models)) {
        const [input, output] = ["input_price", "output_price"].map((key) => numberIn(member(price, key)));
        if (input === undefined || output === undefined) continue;
        obtain(pricing, modelId(provider, name), () => []).push({ date, input, output });
      }
    }
  }
  return pricing;
}

/** The price last noted by `date`, or else the first one noted after it. */
export function priceOn(pricing: Pricing, model: string, date: string): DatedPrice | undefined {
  // RISE lists some dated snapshots only under the name of their model.
  const prices = pricing.get(model) ?? pricing.get(model.replace(/-\d{4}-\d\d-\d\d$/, ""));
  return prices?.findLast((price) => price.date <= date) ?? prices?.[0];
}
