import type { Json, JsonObject } from "../support/json.ts";

/** What a provider counted. A figure that it did not report is absent, never 0. */
export interface Usage {
  /** All input, including what was read from or written to the provider's cache. */
  inputTokens?: number;
  cacheReadTokens?: number;
  cacheWriteTokens?: number;
  /** All output, including reasoning. */
  outputTokens?: number;
  reasoningTokens?: number;
  pages?: number;
  /** The charge itself, where the provider states it. */
  chargedUsd?: number;
}

/** These stop the model: every further request would end the same way. */
const HOPELESS = ["bad-key", "unknown-model", "no-credit"] as const;
/** These pass, and leave open whether the provider acted on the request. */
const FAULTS = ["server", "network", "timeout"] as const;
/** `rejected`: this request was not accepted, and would not be if sent again. */
export const FAILURE_CAUSES = [...HOPELESS, "rate-limit", ...FAULTS, "rejected"] as const;
export type FailureCause = (typeof FAILURE_CAUSES)[number];

export interface Failure {
  cause: FailureCause;
  /** Plain words with what to do. Never holds a key. */
  message: string;
  status?: number;
}

export const isHopeless = ({ cause }: Failure): boolean => HOPELESS.some((one) => one === cause);
export const isFault = ({ cause }: Failure): boolean => FAULTS.some((one) => one === cause);
/** Whether the same request may well work a little later. */
export const isPassing = (failure: Failure): boolean => failure.cause === "rate-limit" || isFault(failure);

/** What a provider's headers or error body said about its rate limits. */
export interface RateLimits {
  retryAfterMs?: number;
  requests?: { limit?: number; remaining?: number; resetMs?: number };
  tokens?: { limit?: number; remaining?: number; resetMs?: number };
}

interface Exchange {
  usage?: Usage;
  limits?: RateLimits;
}

/** The model's own result: scored, paid for and not asked again. */
export interface Answered extends Exchange {
  kind: "answered" | "truncated" | "refused";
  /** For a refusal, the reason given. */
  text: string;
  /** The model id that came back. */
  returnedModel?: string;
  /** Settings and schema mode as they really went out. No images and no prompt text. */
  sent?: JsonObject;
  /** Anything else worth keeping: the raw usage figures, the finish reason, the serving host. */
  details?: Json;
}

/** No reply: unscored, and asked again next time. It has `usage` if it was billed all the same. */
export interface Failed extends Exchange {
  kind: "failed";
  failure: Failure;
  /** The request went out and its reply was lost, so it may have been billed in full. */
  isLost?: boolean;
}

/** Every way in which one attempt at a request can end. */
export type Reply = Answered | Failed;
