import { createHash, createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { ocrEngine, ocrKeysByAddress } from "../../src/models/ocr/engines.ts";
import { describeWithShared, shared } from "../support/needs.ts";
import { serve } from "../support/servers.ts";

// Replies are synthetic, but for the recorded Textract table.

const scan = Buffer.from([0xff, 0xd8, 0, 13, 10, 200]);
const image = {
  mediaType: "image/jpeg",
  width: 1,
  height: 1,
  bytes: 6,
  changes: [],
  base64: Buffer.from(scan.toString("base64")),
};
const keys = Object.fromEntries(
  Object.values(ocrKeysByAddress)
    .flat()
    .map((name, at) => [name, `${at}planted${at}secret${at}value${at}`]),
);
const HOSTED = ["mistral/mistral-ocr-latest", "textract/text", "llamaparse/agentic"];

async function setUp(id, respond) {
  const { url, requests } = await serve(respond);
  const addresses = Object.fromEntries(Object.keys(ocrKeysByAddress).map((name) => [name, url]));
  const model = ocrEngine(id, { env: { ...keys, ...addresses, AWS_REGION: "eu-central-1" } });
  onTestFinished(() => model.close());
  const ask = (settings = {}, signal = new AbortController().signal) =>
    model.ask({ parts: [{ image }], sharedParts: 0, settings }, signal);
  return { model, ask, requests };
}

test("only OCR names are engines", () => {
  for (const id of ["mistral/mistral-small-latest", "openai/gpt-5", "constructor/x", "pdf/other"])
    expect(ocrEngine(id, { env: {} })).toBeUndefined();
});

test.each([
  ["mistral/mistral-ocr-2512", {}, {}, /MISTRAL_API_KEY/],
  ["mistral/mistral-ocr-latest", keys, { temperature: 0 }, /takes no temperature/],
  ["textract/text", keys, {}, /AWS_REGION/],
  ["textract/text", { ...keys, AWS_REGION: "Frankfurt" }, {}, /AWS_REGION/],
  ["textract/forms", { ...keys, AWS_REGION: "us-gov-west-1" }, {}, /textract\/tables/],
  ["llamaparse/best", keys, {}, /cost_effective/],
])("%s says what is in the way", (id, env, settings, words) => {
  expect(ocrEngine(id, { env }).obstacles(settings)).toEqual([expect.stringMatching(words)]);
});

describe.each(HOSTED)("%s", (id) => {
  test("a refused key stops the model and is not repeated", async () => {
    const { ask } = await setUp(id, ({ headers }) => ({
      status: 401,
      body: { message: `Bad: ${headers.authorization}` },
    }));
    const { failure } = await ask();
    expect(failure.cause).toBe("bad-key");
    expect(failure.message).not.toContain("planted");
  });

  test("a reply without the page is a failure, not a blank page", async () => {
    const { ask } = await setUp(id, () => ({ body: "<html>Gateway</html>" }));
    expect((await ask()).failure.cause).toBe("server");
  });
});

test("Mistral OCR gives the page's text without its links to pictures", async () => {
  const page = {
    markdown: "![img-0.jpeg](img-0.jpeg)\n\n# Basel\n\n[tbl-0.md](tbl-0.md)",
    images: [{ id: "img-0.jpeg" }],
    tables: [{ id: "tbl-0.md", content: "| 5 $& |" }],
  };
  const { ask, requests } = await setUp("mistral/mistral-ocr-latest", () => ({
    body: { pages: [page], model: "mistral-ocr-2512", usage_info: { pages_processed: 1 } },
  }));
  expect(await ask({ options: { table_format: "markdown" } })).toEqual({
    kind: "answered",
    text: "# Basel\n\n| 5 $& |",
    usage: { pages: 1 },
    returnedModel: "mistral-ocr-2512",
    sent: { table_format: "markdown" },
  });
  expect(requests[0].url).toBe("/v1/ocr");
  expect(requests[0].body).toEqual({
    table_format: "markdown",
    model: "mistral-ocr-latest",
    document: { type: "image_url", image_url: `data:image/jpeg;base64,${image.base64}` },
  });
});

describe("Textract", () => {
  test("signs the request as it arrives, and gives the lines", async () => {
    const Blocks = [
      { BlockType: "PAGE" },
      ...["Basel", "1926"].map((Text) => ({ BlockType: "LINE", Id: Text, Text })),
    ];
    const { ask, requests } = await setUp("textract/text", () => ({
      body: { Blocks, DocumentMetadata: { Pages: 1 } },
    }));
    expect(await ask()).toMatchObject({ kind: "answered", text: "Basel\n1926", usage: { pages: 1 } });

    const [{ headers, raw, body }] = requests;
    expect(body).toEqual({ Document: { Bytes: `${image.base64}` } });
    expect(headers["x-amz-target"]).toBe("Textract.DetectDocumentText");
    expect(headers["x-amz-security-token"]).toBe(keys.AWS_SESSION_TOKEN);
    const [, scope, signed, signature] = /Credential=\w+\/(.+), SignedHeaders=(.+), Signature=(.+)/.exec(
      headers.authorization,
    );
    const sha = (data) => createHash("sha256").update(data).digest("hex");
    const canonical = [
      "POST",
      "/",
      "",
      ...signed.split(";").map((name) => `${name}:${headers[name]}`),
      "",
      signed,
      sha(raw),
    ];
    const toSign = ["AWS4-HMAC-SHA256", headers["x-amz-date"], scope, sha(canonical.join("\n"))].join("\n");
    const mac = (key, data) => createHmac("sha256", key).update(data).digest();
    expect(scope).toMatch(/^\d{8}\/eu-central-1\/textract\/aws4_request$/);
    expect(signature).toBe(
      [...scope.split("/"), toSign].reduce(mac, `AWS4${keys.AWS_SECRET_ACCESS_KEY}`).toString("hex"),
    );
  });

  test.each([
    ["ThrottlingException", 500, "rate-limit"],
    ["ProvisionedThroughputExceededException", 400, "rate-limit"],
    ["InternalServerError", 400, "server"],
    ["UnrecognizedClientException", 400, "bad-key"],
    ["UnsupportedDocumentException", 400, "rejected"],
  ])("reads %s by its name", async (__type, status, cause) => {
    const { ask } = await setUp("textract/text", () => ({ status, body: { __type, Message: "No." } }));
    expect((await ask()).failure).toMatchObject({
      cause,
      status,
      message: expect.stringContaining(`HTTP ${status}: No.`),
    });
  });
});

describeWithShared("Textract's recorded table", () => {
  test("becomes Markdown, with every word once", async () => {
    const { body } = JSON.parse(readFileSync(shared("corpora/wire/textract/analyze-table.json"), "utf8"));
    const { ask, requests } = await setUp("textract/tables", () => ({ body }));
    const { text } = await ask();
    expect(requests[0].body.FeatureTypes).toEqual(["TABLES"]);
    expect(text).toMatch(/^This is a sample table with merged cells\n\n\| .+ \|\n\| --- \|/);
    const words = body.Blocks.filter(({ BlockType }) => BlockType === "WORD").map(({ Text }) => Text);
    expect(
      text
        .split(/\s+/)
        .filter((word) => !["|", "---"].includes(word))
        .sort(),
    ).toEqual(words.sort());
  });
});

describe("LlamaParse", () => {
  const running = { body: { job: { status: "RUNNING" } } };
  const done = {
    body: {
      job: { id: "j", status: "COMPLETED" },
      markdown: { pages: [{ markdown: "# Basel", success: true }] },
    },
  };
  const down = { status: 502, body: "Bad gateway" };
  const script =
    (...polls) =>
    ({ method }) =>
      method === "POST" ? { body: { id: "j" } } : (polls.shift() ?? done);
  const uploads = (requests) => requests.filter(({ method }) => method === "POST");

  test("uploads the scan with the cache off, and waits through a hiccup", async () => {
    const { ask, requests } = await setUp("llamaparse/agentic", script(running, down));
    expect(await ask()).toMatchObject({ kind: "answered", text: "# Basel", usage: { pages: 1 } });
    const [{ raw, headers }, ...again] = uploads(requests);
    const form = await new Response(raw, { headers }).formData();
    expect(JSON.parse(form.get("configuration"))).toEqual({
      tier: "agentic",
      version: "latest",
      disable_cache: true,
    });
    expect(Buffer.from(await form.get("file").arrayBuffer())).toEqual(scan);
    expect(again).toEqual([]);
  });

  test("a retry collects the job that was paid for; a repeat is read anew", async () => {
    const { ask, requests } = await setUp("llamaparse/agentic", script(down, down, down, down));
    expect((await ask()).failure.cause).toBe("server");
    expect((await ask()).text).toBe("# Basel");
    expect(uploads(requests)).toHaveLength(1);
    await ask();
    expect(uploads(requests)).toHaveLength(2);
  });

  test("the fast tier gives plain text", async () => {
    const plain = { body: { job: { status: "COMPLETED" }, text: { pages: [{ text: "Basel" }] } } };
    const { ask, requests } = await setUp("llamaparse/fast", script(plain));
    expect((await ask()).text).toBe("Basel");
    expect(requests[1].url).toContain("expand=text");
  });

  test("a failed job gives its reason and is not tried again", async () => {
    const { ask } = await setUp(
      "llamaparse/agentic",
      script({ body: { job: { status: "FAILED", error_message: "Broken file" } } }),
    );
    expect((await ask()).failure).toMatchObject({
      cause: "rejected",
      message: expect.stringContaining("Broken file"),
    });
  });

  test("stops waiting when aborted", async () => {
    const { ask } = await setUp("llamaparse/agentic", script(...Array(99).fill(running)));
    expect((await ask({}, AbortSignal.timeout(50))).kind).toBe("failed");
  });
});
