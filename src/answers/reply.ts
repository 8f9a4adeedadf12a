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

export type FailureCause =
  // These stop the model: every further request would end the same way.
  | "bad-key"
  | "unknown-model"
  | "no-credit"
  // These pass.
  | "rate-limit"
  | "server"
  | "network"
  | "timeout"
  // This request was not accepted, and would not be if sent again.
  | "rejected";

export interface Failure {
  cause: FailureCause;
  /** Plain words with what to do. Never holds a key. */
  message: string;
  status?: number;
}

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
