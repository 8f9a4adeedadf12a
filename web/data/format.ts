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

/** Rounded outwards, so that an interval never looks narrower than it is. */
export function interval({ low, high }: Pick<Scored, "low" | "high">): string {
  if (low === null || high === null) return NONE;
  const [from, to] = [Math.floor(low * 1000 + 1e-9) / 1000, Math.ceil(high * 1000 - 1e-9) / 1000];
  return `${from.toFixed(3)}${low < 0 ? " to " : "–"}${to.toFixed(3)}`;
}

function rounded(value: number): string {
  return value.toLocaleString(
    "en",
    value < 100 ? { maximumSignificantDigits: 2 } : { maximumFractionDigits: 0 },
  );
}

export function money(usd: number | null): string {
  if (usd === null) return "unknown";
  return `$${usd >= 0.1 && usd < 100 ? usd.toFixed(2) : rounded(usd)}`;
}

export function perThousand(usd: number | null): number | null {
  return usd === null ? null : usd * 1000;
}

export function seconds(value: number | null): string {
  if (value === null) return NONE;
  return `${value >= 1 && value < 10 ? value.toFixed(1) : rounded(value)} s`;
}

export function counted(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

export function day(time: string | number): string {
  return new Date(time).toLocaleDateString("en-GB", { dateStyle: "medium", timeZone: "UTC" });
}

export function isRecord(value: Json | undefined): value is { [key: string]: Json } {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Fields are named by users, so `constructor` must not find what every object inherits. */
export function member<T>(record: Record<string, T>, name: string): T | undefined {
  return Object.hasOwn(record, name) ? record[name] : undefined;
}

export function alternativesOf(value: Json | undefined): Json[] | undefined {
  return isRecord(value) && Array.isArray(value.anyOf) ? value.anyOf : undefined;
}

export function grouped<T, K>(values: T[], keyOf: (value: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const value of values) {
    const key = keyOf(value);
    groups.get(key)?.push(value) ?? groups.set(key, [value]);
  }
  return groups;
}
