import { isObject } from "../../src/support/json.ts";
import { dollars, intervalText } from "../../src/support/words.ts";
import type { Json, Scored } from "./types.ts";

export const NONE = "–";

/** As the command line prints it. */
export function scoreText(score: number | null | undefined): string {
  return score?.toFixed(3) ?? NONE;
}

/** For a heat map's cell. A score short of perfect never reads as 1. */
export function shortScore(score: number | null): string {
  if (score === null) return NONE;
  return score === 0 || score >= 1 ? String(score) : Math.min(score, 0.99).toFixed(2).slice(1);
}

export function interval(range: Pick<Scored, "low" | "high">): string {
  return range.low === null ? NONE : intervalText(range);
}

function rounded(value: number): string {
  return value.toLocaleString(
    "en",
    value < 100 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 },
  );
}

export function money(usd: number | null): string {
  return usd === null ? "unknown" : dollars(usd);
}

export function perThousand(usd: number | null): number | null {
  return usd === null ? null : usd * 1000;
}

export function seconds(value: number | null): string {
  if (value === null) return NONE;
  return `${value >= 1 && value < 10 ? value.toFixed(1) : rounded(value)} s`;
}

export function day(time: string | number): string {
  return new Date(time).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" });
}

/** Fields are named by users, so `constructor` must not find what every object inherits. */
export function member<T>(record: Record<string, T>, name: string): T | undefined {
  return Object.hasOwn(record, name) ? record[name] : undefined;
}

export function alternativesOf(value: Json | undefined): Json[] | undefined {
  return isObject(value) && Array.isArray(value.anyOf) ? value.anyOf : undefined;
}
