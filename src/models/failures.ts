import type { Failed, Failure, FailureCause } from "../answers/reply.ts";
import type { Json } from "../support/json.ts";
import { parseJson } from "../support/json.ts";
import { codeOf, messageOf } from "../support/problems.ts";
import { type Headers, rateLimitsIn, waitMs } from "./rate-limits.ts";
import { redactMessage } from "./redaction.ts";
import { objectOf, objectsOf, present, textOf } from "./wire.ts";

/** Who is being asked, for messages. */
export interface Service {
  /** Such as "OpenAI". */
  label: string;
  /** What must never be shown or stored. */
  secrets: readonly string[];
  /** Where the user puts the key. */
  keyVariable?: string;
}

export interface HttpResponse {
  status: number;
  /** Names in lower case. */
  headers: Headers;
  text: string;
}

/** What an error body says. `codes` holds its machine-readable labels, joined by spaces. */
export interface ErrorReport {
  message: string;
  codes: string;
  retryAfterMs?: number;
}

const LONGEST_READ = 4000;
const LONGEST_SHOWN = 600;

export function failed(cause: FailureCause, message: string, service: Service, status?: number): Failed {
  const safe = redactMessage(message, service.secrets).replace(/[\s\p{Cc}]+/gu, " ");
  return { kind: "failed", failure: present({ cause, message: safe, status }) };
}

/** Whether a request was turned down for allowing a longer reply than the model can give. */
export function exceedsOutputLimit({ cause, message }: Failure): boolean {
  const namesCap = /max[\w ]{1,12}tokens|in the completion|output tokens/i.test(message);
  return cause === "rejected" && namesCap && /\d{4}|\d,\d{3}/.test(message);
}

export function errorReport(text: string): ErrorReport {
  const parsed = parseJson(text);
  const body = objectOf(Array.isArray(parsed) ? parsed[0] : parsed);
  const error = { ...body, ...objectOf(body.error) };
  const [details, metadata] = [objectsOf(error.details), objectOf(error.metadata)];
  const codes: (Json | undefined)[] = [
    ...[error.code, error.type, error.status, objectOf(error.details).error_code, metadata.limit_source],
    ...details.flatMap(({ reason, violations }) => [reason, ...objectsOf(violations).map((v) => v.quotaId)]),
  ];
  const said = [error.message, error.Message, body.error, error.detail].map(textOf).find(Boolean);
  const message = said ?? text.slice(0, LONGEST_READ).replace(/<[^<>]*>/g, " ");
  return {
    message: [message, textOf(metadata.raw)].filter(Boolean).join(": ").slice(0, LONGEST_READ).trim(),
    codes: codes.filter(textOf).join(" "),
    retryAfterMs: waitMs(details.map(({ retryDelay }) => textOf(retryDelay)).find(Boolean)),
  };
}

const SPENT_CODE = /insufficient_quota|credit_balance|(spend|usage)_limit|budget_exceeded|PerDay/;
const SPENT_WORDS = /usage limits|credit balance|budget has been exceeded|exceeded\W?budget|over budget/i;
const LONG_QUOTA_WORDS = /per[ -]day|calls \/ month/i;
const NO_MODEL_CODE = /model_not_found|invalid_model|DeploymentNotFound|model_access_denied/;
const NO_MODEL_WORDS = /invalid model|not a valid model|model not exist|not allowed to access model/i;

function causeOf({ status, headers }: HttpResponse, { message, codes }: ErrorReport): FailureCause {
  if (codes.includes("in_flight_budget")) return "rate-limit";
  if (status === 402 || SPENT_CODE.test(codes) || SPENT_WORDS.test(message)) return "no-credit";
  if (status === 429) {
    if (LONG_QUOTA_WORDS.test(message)) return "no-credit";
    // One request that alone exceeds the tokens allowed per minute never gets through.
    return /^request too large/i.test(message) ? "rejected" : "rate-limit";
  }
  if (status === 404 || NO_MODEL_CODE.test(codes) || NO_MODEL_WORDS.test(message)) return "unknown-model";
  if (status === 401 || status === 403 || codes.includes("API_KEY_INVALID")) return "bad-key";
  if (headers["x-should-retry"] === "false") return "rejected";
  if (status === 408 || status === 504 || status === 524) return "timeout";
  return status === 409 || status >= 500 || headers["x-should-retry"] === "true" ? "server" : "rejected";
}

function explain(cause: FailureCause, status: number, service: Service): [string, string] {
  if (status >= 300 && status < 400)
    return ["redirected the request", "Keys and scans follow no redirect: give the final address."];
  switch (cause) {
    case "bad-key":
      return ["did not accept the key", `Check ${service.keyVariable ?? "the key"} in .env.`];
    case "unknown-model":
      return ["has no such model at this address", 'Check both; "foliobench models" lists the names.'];
    case "no-credit":
      return [
        "says that the credit or quota is used up",
        "Add credit or wait for it to renew, then run again.",
      ];
    case "rate-limit":
      return ["is limiting the rate of requests", "Run again later."];
    case "rejected":
      return ["did not accept the request", "Check the model's settings and what it is sent."];
    default:
      return ["could not answer", "Run again later."];
  }
}

/** Turns an HTTP error into its cause, plain words and the wait that it asks for. */
export function httpFailure(response: HttpResponse, service: Service): Failed {
  const { status } = response;
  const report = errorReport(response.text);
  const cause = causeOf(response, report);
  const [what, remedy] = explain(cause, status, service);
  // Redacted before it is cut, or the cut could leave the start of a key.
  const said = redactMessage(report.message, service.secrets).slice(0, LONGEST_SHOWN);
  const message = `${service.label} ${what} (HTTP ${status}${said && `: ${said}`}). ${remedy}`;
  const stated = rateLimitsIn(response.headers);
  const { retryAfterMs } = report;
  const limits = retryAfterMs === undefined ? stated : { retryAfterMs, ...stated };
  return present({ ...failed(cause, message, service, status), limits });
}

/** For a request that got no complete reply from `host`. */
export function networkFailure(error: unknown, host: string, service: Service): Failed {
  const code = codeOf(error) ?? "";
  if (/(HEADERS|BODY)_TIMEOUT/.test(code))
    return failed("timeout", `${service.label} took too long to reply. Run again later.`, service);
  const remedy = /CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code)
    ? "If your institution has its own certificate, name its file in NODE_EXTRA_CA_CERTS."
    : "Check the address, your connection, and that the server is running.";
  const reason = messageOf(error) || code;
  return failed(
    "network",
    `No complete reply from ${service.label} at ${host} (${reason}). ${remedy}`,
    service,
  );
}
