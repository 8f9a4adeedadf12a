import type { RateLimits } from "../answers/reply.ts";
import { amountOf, present } from "./wire.ts";

export type Headers = Record<string, string | undefined>;

const UNIT_MS: Record<string, number> = { h: 3_600_000, m: 60_000, s: 1000, ms: 1 };

/** Reads a wait given in seconds, as `6m0s`, or as the moment at which it ends. */
export function waitMs(value: string | undefined): number | undefined {
  if (value === undefined || value.length > 64) return undefined;
  const seconds = amountOf(value);
  if (seconds !== undefined) return seconds * 1000;
  if (/^(\d+(\.\d+)?(ms|[hms]))+$/.test(value)) {
    const terms = [...value.matchAll(/([\d.]+)(ms|[hms])/g)];
    return terms.reduce((total, [, amount, unit = ""]) => total + Number(amount) * (UNIT_MS[unit] ?? 0), 0);
  }
  const moment = Date.parse(value);
  return Number.isNaN(moment) ? undefined : Math.max(0, moment - Date.now());
}

function allowance(headers: Headers, unit: "requests" | "tokens"): RateLimits["requests"] {
  const header = (figure: string): string | undefined =>
    headers[`x-ratelimit-${figure}-${unit}`] ?? headers[`anthropic-ratelimit-${unit}-${figure}`];
  const [limit, remaining] = [amountOf(header("limit")), amountOf(header("remaining"))];
  if (limit === undefined && remaining === undefined) return undefined;
  return present({ limit, remaining, resetMs: waitMs(header("reset")) });
}

export function rateLimitsIn(headers: Headers): RateLimits | undefined {
  const retryAfterMs = amountOf(headers["retry-after-ms"]) ?? waitMs(headers["retry-after"]);
  const [requests, tokens] = [allowance(headers, "requests"), allowance(headers, "tokens")];
  return (retryAfterMs ?? requests ?? tokens) === undefined
    ? undefined
    : present({ retryAfterMs, requests, tokens });
}
