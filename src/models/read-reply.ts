import type { Reply } from "../answers/reply.ts";
import { isObject, type JsonObject, parseJson } from "../support/json.ts";
import { errorReport, failed, type HttpResponse, httpFailure, type Service } from "./failures.ts";
import type { Provider } from "./provider.ts";
import { rateLimitsIn } from "./rate-limits.ts";
import { redactMessage } from "./redaction.ts";
import { amountOf, objectOf, objectsOf, present } from "./wire.ts";

const REFUSAL_CODE = /invalid_prompt|content_policy_violation|content_filter/;
const REFUSAL_WORDS = /content filtering|ContentPolicyViolation|requires moderation/i;

function refusalOrFailure(response: HttpResponse, service: Service): Reply {
  const { message, codes } = errorReport(response.text);
  const isRefusal = REFUSAL_CODE.test(codes) || REFUSAL_WORDS.test(message);
  if (!isRefusal || (response.status !== 400 && response.status !== 403))
    return httpFailure(response, service);
  // A request that is turned away is not billed.
  const usage = { chargedUsd: 0 };
  const text = redactMessage(message, service.secrets);
  return present({ kind: "refused" as const, text, usage, limits: rateLimitsIn(response.headers) });
}

/** The error that ends an event stream, which some gateways send although none was asked for. */
function streamedError(text: string): JsonObject | undefined {
  const events = text.split("\n").filter((line) => line.startsWith("data:"));
  return objectsOf(events.map((line) => parseJson(line.slice(5)) ?? null)).find(({ error }) => error);
}

/** Reads any response to a chat request, whether it came at once or in a batch's results. */
export function readReply(provider: Provider, response: HttpResponse, service: Service): Reply {
  if (response.status < 200 || response.status > 299) return refusalOrFailure(response, service);
  const limits = rateLimitsIn(response.headers);
  const body = parseJson(response.text) ?? streamedError(response.text);
  if (!isObject(body)) {
    const message = `The reply from ${service.label} is cut off or is not JSON. Check the address, or run again.`;
    return present({ ...failed("network", message, service, response.status), limits, isLost: true });
  }

  const { kind, text, finish, returnedModel, details, usage: counted } = provider.read(body);
  // LiteLLM also states 0 for a model whose price it does not know.
  const chargedUsd = amountOf(response.headers["x-litellm-response-cost"]) || undefined;
  const usage = chargedUsd === undefined ? counted : { chargedUsd, ...counted };

  const error = body.error || objectsOf(body.choices)[0]?.error;
  if (error) {
    const code = amountOf(objectOf(error).code) ?? 0;
    const status = code >= 400 && code < 600 ? code : 502;
    const reply = refusalOrFailure({ ...response, status, text: JSON.stringify({ error }) }, service);
    return usage === undefined ? reply : { ...reply, usage };
  }
  if (kind === undefined) {
    const how = finish === undefined ? "holds no answer" : `ended with "${finish.slice(0, 200)}"`;
    const message = `The reply from ${service.label} ${how}. Run again.`;
    return present({ ...failed("server", message, service, response.status), usage, limits });
  }
  return present({
    kind,
    text,
    returnedModel,
    usage,
    limits,
    details: present({ finish, ...details }) as JsonObject,
  });
}
