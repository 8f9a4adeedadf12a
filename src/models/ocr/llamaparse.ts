import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Failed, Reply } from "../../answers/reply.ts";
import type { JsonObject } from "../../support/json.ts";
import { parseJson } from "../../support/json.ts";
import { failed, httpFailure } from "../failures.ts";
import type { Environment } from "../http.ts";
import type { Model } from "../model.ts";
import { multipart } from "../multipart.ts";
import { objectOf, objectsOf, present, textOf } from "../wire.ts";
import { address, hostedOcr, type PageCall, unreadable, variable } from "./hosted.ts";

export const LLAMAPARSE_KEY = "LLAMA_CLOUD_API_KEY";
export const LLAMAPARSE_ADDRESS = "LLAMA_CLOUD_BASE_URL";

const TIERS = ["fast", "cost_effective", "agentic", "agentic_plus"];
const POLL_MS = { first: 100, longest: 3000, inAll: 1_800_000 };
/** Failed polls in a row after which the attempt ends, and leaves its job to the next one. */
const HICCUPS = 4;

export function llamaParse(name: string, env: Environment): Model {
  const endpoint = address(env, LLAMAPARSE_ADDRESS, "https://api.cloud.llamaindex.ai");
  const authorization = `Bearer ${variable(env, LLAMAPARSE_KEY)}`;
  const format = name === "fast" ? "text" : "markdown";
  /** Jobs that are paid for but were not collected, by page and settings. */
  const uncollected = new Map<string, string[]>();

  async function upload({ image, service, send }: PageCall, configuration: string): Promise<string | Failed> {
    const { mediaType } = image;
    const content = [Buffer.from(image.base64.toString("latin1"), "base64")];
    const { contentType, body } = multipart(
      { configuration },
      { name: mediaType.replace("image/", "page."), mediaType, content },
    );
    const headers = { authorization, "content-type": contentType };
    const response = await send({ url: `${endpoint}/api/v2/parse/upload`, headers, body });
    if ("kind" in response) return response;
    if (response.status >= 300) return httpFailure(response, service);
    return textOf(objectOf(parseJson(response.text)).id) ?? unreadable(service);
  }

  /** The job's last state, or why it could not be had. */
  async function ended(
    id: string,
    { service, signal, send }: PageCall,
  ): Promise<{ result: JsonObject } | Failed> {
    const url = `${endpoint}/api/v2/parse/${encodeURIComponent(id)}?expand=${format}&expand=usage`;
    const deadline = Date.now() + POLL_MS.inAll;
    let hiccups = 0;
    for (let wait = POLL_MS.first; Date.now() < deadline; wait = Math.min(POLL_MS.longest, 1.5 * wait)) {
      await sleep(wait, undefined, { signal }).catch(() => "the next request reports the abort");
      const response = await send({ url, headers: { authorization } });
      const result = "kind" in response || response.status !== 200 ? {} : objectOf(parseJson(response.text));
      const status = textOf(objectOf(result.job).status);
      if (status === "PENDING" || status === "RUNNING") hiccups = 0;
      else if (status) return { result };
      else if (signal.aborted || ++hiccups >= HICCUPS) {
        if ("kind" in response) return response;
        // A 404 here is about the job, and must not pass for an unknown model.
        return [200, 404].includes(response.status) ? unreadable(service) : httpFailure(response, service);
      }
    }
    return failed(
      "timeout",
      "LlamaParse has not finished the page after half an hour. Run again later.",
      service,
    );
  }

  function replyOf(result: JsonObject, sent: JsonObject, { service }: PageCall): Reply {
    const job = objectOf(result.job);
    const pages = objectsOf(objectOf(result[format]).pages);
    const done = job.status === "COMPLETED";
    if (done && pages.length > 0 && pages.every(({ success }) => success !== false)) {
      const text = pages
        .flatMap((page) => [page.header, page[format], page.footer])
        .filter(textOf)
        .join("\n\n");
      const details = present({ job: job.id, usage: job.usage });
      return { kind: "answered", text, usage: { pages: pages.length }, sent, details };
    }
    const reason = textOf(job.error_message ?? pages[0]?.error) ?? (done ? "no text came back" : job.status);
    const reply = failed(
      "rejected",
      `LlamaParse could not read the page (${reason}). Check the scan.`,
      service,
    );
    return done ? { ...reply, usage: { pages: 1 } } : reply;
  }

  async function read(call: PageCall): Promise<Reply> {
    // With its cache on, every repeat would get the first one's reading.
    const sent = { version: "latest", ...call.options, tier: name, disable_cache: true };
    const configuration = JSON.stringify(sent);
    const page = createHash("sha256").update(configuration).update(call.image.base64).digest("hex");
    const id = uncollected.get(page)?.pop() ?? (await upload(call, configuration));
    if (typeof id !== "string") return id;
    const outcome = await ended(id, call);
    if ("result" in outcome) return replyOf(outcome.result, sent, call);
    uncollected.set(page, [...(uncollected.get(page) ?? []), id]);
    return outcome;
  }

  const obstacles = TIERS.includes(name)
    ? []
    : [`LlamaParse has no tier "${name}": choose one of ${TIERS.join(", ")}.`];
  return hostedOcr(
    {
      provider: "llamaparse",
      name,
      label: "LlamaParse",
      endpoint,
      keyVariables: [LLAMAPARSE_KEY],
      imageLimits: {},
      obstacles,
      read,
    },
    env,
  );
}
