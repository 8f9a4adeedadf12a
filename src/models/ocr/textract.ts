import { createHash } from "node:crypto";
import type { Failed, Reply } from "../../answers/reply.ts";
import type { ImageLimits } from "../../media/image.ts";
import type { JsonObject } from "../../support/json.ts";
import { parseJson } from "../../support/json.ts";
import { messageOf } from "../../support/problems.ts";
import { failed, type HttpResponse, httpFailure, type Service } from "../failures.ts";
import type { Environment } from "../http.ts";
import type { Model } from "../model.ts";
import { amountOf, objectOf, objectsOf, present, textOf } from "../wire.ts";
import { address, hostedOcr, IMAGE_MARK, type PageCall, unreadable, variable, withImage } from "./hosted.ts";
import { textOfBlocks } from "./textract-blocks.ts";

export const TEXTRACT_KEYS = ["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN"] as const;
export const TEXTRACT_ADDRESS = "AWS_ENDPOINT_URL_TEXTRACT";
const [KEY_ID, SECRET_KEY, SESSION_TOKEN] = TEXTRACT_KEYS;

const OPERATIONS = new Map<string, { target: string; settings: JsonObject }>([
  ["text", { target: "DetectDocumentText", settings: {} }],
  ["tables", { target: "AnalyzeDocument", settings: { FeatureTypes: ["TABLES"] } }],
]);
const IMAGE_LIMITS: ImageLimits = {
  mediaTypes: ["image/jpeg", "image/png"],
  maxEncodedBytes: 10_000_000,
  maxEdge: 10_000,
};

/** AWS sends nearly every error as 400 or 500 and tells them apart by name: the status that each stands for. */
const USUAL_STATUS: [RegExp, number][] = [
  [/Throttling|ProvisionedThroughputExceeded|LimitExceeded/, 429],
  [/InternalServerError|InternalFailure|ServiceUnavailable/, 500],
  [
    /UnrecognizedClient|Signature|AccessDenied|ExpiredToken|ClientTokenId|MissingAuthentication|SubscriptionRequired/,
    403,
  ],
];

function textractFailure(response: HttpResponse, service: Service): Failed {
  const type =
    textOf(objectOf(parseJson(response.text)).__type) ?? response.headers["x-amzn-errortype"] ?? "";
  const status = USUAL_STATUS.find(([names]) => names.test(type))?.[1] ?? response.status;
  const reply = httpFailure({ ...response, status }, service);
  const message = reply.failure.message.replace(`HTTP ${status}`, `HTTP ${response.status}`);
  return { ...reply, failure: { ...reply.failure, message, status: response.status } };
}

export function textract(name: string, env: Environment): Model {
  const region = variable(env, "AWS_REGION") || variable(env, "AWS_DEFAULT_REGION");
  const endpoint = address(env, TEXTRACT_ADDRESS, `https://textract.${region}.amazonaws.com`);
  const operation = OPERATIONS.get(name);
  const obstacles: string[] = [];
  if (!operation) obstacles.push(`Textract has no "${name}": write textract/text or textract/tables.`);
  // No default: the region decides in which country the scans are processed. It is also part of the host name.
  if (!/^[a-z]{2,4}(-[a-z]+){1,2}-\d$/.test(region))
    obstacles.push(`textract/${name} needs a region: put a line such as AWS_REGION=eu-central-1 in .env.`);

  async function signedHeaders(body: Buffer[]): Promise<Record<string, string>> {
    const { AwsV4Signer } = await import("aws4fetch");
    const hash = createHash("sha256");
    for (const piece of body) hash.update(piece);
    const { headers } = await new AwsV4Signer({
      method: "POST",
      url: `${endpoint}/`,
      headers: {
        "content-type": "application/x-amz-json-1.1",
        "x-amz-target": `Textract.${operation?.target}`,
        "x-amz-content-sha256": hash.digest("hex"),
      },
      service: "textract",
      region,
      accessKeyId: variable(env, KEY_ID),
      secretAccessKey: variable(env, SECRET_KEY),
      sessionToken: variable(env, SESSION_TOKEN) || undefined,
    }).sign();
    return Object.fromEntries(headers);
  }

  async function read({ image, options, service, send }: PageCall): Promise<Reply> {
    // The name sets the price, so options cannot ask for other features.
    const sent = { ...options, ...operation?.settings };
    const body = withImage(JSON.stringify({ ...sent, Document: { Bytes: IMAGE_MARK } }), image);
    const response = await signedHeaders(body).then(
      (headers) => send({ url: `${endpoint}/`, headers, body }),
      (error) =>
        failed(
          "bad-key",
          `The request to Textract could not be signed (${messageOf(error)}). Check the AWS settings in .env.`,
          service,
        ),
    );
    if ("kind" in response) return response;
    if (response.status !== 200) return textractFailure(response, service);
    const result = objectOf(parseJson(response.text));
    if (!Array.isArray(result.Blocks)) return unreadable(service);
    return present({
      kind: "answered" as const,
      text: textOfBlocks(objectsOf(result.Blocks)),
      usage: { pages: amountOf(objectOf(result.DocumentMetadata).Pages) ?? 1 },
      returnedModel: textOf(result.AnalyzeDocumentModelVersion ?? result.DetectDocumentTextModelVersion),
      sent,
    });
  }

  return hostedOcr(
    {
      provider: "textract",
      name,
      label: "AWS Textract",
      endpoint,
      keyVariables: [KEY_ID, SECRET_KEY],
      optionalKeyVariables: [SESSION_TOKEN],
      imageLimits: IMAGE_LIMITS,
      obstacles,
      read,
    },
    env,
  );
}
