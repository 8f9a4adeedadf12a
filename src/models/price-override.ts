import { z } from "zod";

const usd = z.number().nonnegative();

const rates = {
  input: usd.optional().describe("USD per million input tokens"),
  output: usd.optional().describe("USD per million output tokens, reasoning included"),
  cachedInput: usd.optional().describe("USD per million tokens read from the cache; default: input"),
  cacheWrite: usd.optional().describe("USD per million tokens written to the cache; default: input"),
  page: usd.optional().describe("USD per page"),
};

function isComplete({ input, output, page }: { input?: number; output?: number; page?: number }): boolean {
  return input === undefined ? output === undefined && page !== undefined : output !== undefined;
}

const INCOMPLETE = "give both input and output (USD per million tokens), or page (USD per page)";
const date = z.iso.date().optional().describe("The first day on which this price applies, as 2026-03-01");

export const priceOverrideSchema = z.union([
  z.strictObject(rates).refine(isComplete, INCOMPLETE),
  z.array(z.strictObject({ date, ...rates }).refine(isComplete, INCOMPLETE)).min(1),
]);

export type PriceOverride = z.infer<typeof priceOverrideSchema>;
