import type { Failed, Reply } from "../../answers/reply.ts";
import type { ImageLimits, PreparedImage } from "../../media/image.ts";
import type { JsonObject } from "../../support/json.ts";
import { failed, type HttpResponse, type Service } from "../failures.ts";
import { type Environment, HttpClient, type HttpRequest } from "../http.ts";
import type { Model, Settings } from "../model.ts";

/** One page on its way to a service. */
export interface PageCall {
  image: PreparedImage;
  options: JsonObject;
  service: Service;
  signal: AbortSignal;
  send(request: HttpRequest): Promise<HttpResponse | Failed>;
}

/** What tells one OCR service from another. */
export interface HostedOcr {
  provider: string;
  name: string;
  label: string;
  endpoint: string;
  /** All must be set. */
  keyVariables: string[];
  optionalKeyVariables?: string[];
  imageLimits: ImageLimits;
  /** What is wrong with the name or the address. */
  obstacles?: string[];
  read(call: PageCall): Promise<Reply>;
}

export function variable(env: Environment, name: string): string {
  return env[name]?.trim() ?? "";
}

export function address(env: Environment, name: string, usual: string): string {
  return (variable(env, name) || usual).replace(/\/$/, "");
}

/** JSON in three pieces: `text` with the scan's base64 in place of the last `IMAGE_MARK`, never copied. */
export function withImage(text: string, image: PreparedImage): Buffer[] {
  const at = text.lastIndexOf(IMAGE_MARK);
  return [Buffer.from(text.slice(0, at)), image.base64, Buffer.from(text.slice(at + IMAGE_MARK.length))];
}

export const IMAGE_MARK = "<image>";

export function unreadable(service: Service): Failed {
  return failed("server", `${service.label} sent a reply without the page. Run again later.`, service);
}

function chatSettings({ temperature, effort, maxOutputTokens, detail }: Settings): string[] {
  const declared = Object.entries({ temperature, effort, maxOutputTokens, detail });
  return declared.filter(([, value]) => value !== undefined).map(([name]) => name);
}

/** An OCR service as a model that reads one page image. */
export function hostedOcr(ocr: HostedOcr, env: Environment): Model {
  const { provider, name, label, endpoint, keyVariables, optionalKeyVariables = [] } = ocr;
  const id = `${provider}/${name}`;
  const secrets = [...keyVariables, ...optionalKeyVariables].map((key) => variable(env, key)).filter(Boolean);
  const service = { label, secrets, keyVariable: keyVariables.join(" and ") };
  const client = new HttpClient(service, env);
  const missingKeys = keyVariables
    .filter((key) => variable(env, key) === "")
    .map((key) => `${id} needs a key: put ${key}=... in .env.`);
  return {
    id,
    provider,
    name,
    endpoint,
    kind: "ocr",
    maxImages: 1,
    imageLimits: () => ocr.imageLimits,
    obstacles: (settings) => [
      ...(ocr.obstacles ?? []),
      ...missingKeys,
      ...chatSettings(settings).map(
        (setting) => `${id} is an OCR service and takes no ${setting}: remove it.`,
      ),
    ],
    async ask({ parts, settings }, signal) {
      if (missingKeys.length > 0) return failed("bad-key", missingKeys.join(" "), service);
      if (ocr.obstacles?.length) return failed("unknown-model", ocr.obstacles.join(" "), service);
      const [image, ...others] = parts.flatMap((part) => ("image" in part ? [part.image] : []));
      if (!image || others.length > 0)
        return failed("rejected", `${id} reads one page image at a time.`, service);
      const send: PageCall["send"] = (request) => client.send(request, signal);
      return ocr.read({ image, options: settings.options ?? {}, service, signal, send });
    },
    close: () => client.close(),
  };
}
