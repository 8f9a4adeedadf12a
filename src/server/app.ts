import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { z } from "zod";
import type { ScanImage } from "../operations/pages/scans.ts";
import { bundled, contentPolicy, linkedShell } from "../operations/pages/shell.ts";
import type { Viewing } from "../operations/pages/viewing.ts";
import type { Json } from "../support/json.ts";
import { InputError, messageOf } from "../support/problems.ts";

const LARGEST_EDIT = 8 * 2 ** 20;
const POLICY = contentPolicy({
  "script-src": "'self'",
  "style-src": "'self'",
  "connect-src": "'self'",
  "img-src": "'self' data:",
});

const change = z.object({
  board: z.string(),
  item: z.string(),
  field: z.string(),
  // Parsed from JSON already; zod would drop a member called __proto__.
  value: z.custom<Json>().optional(),
  version: z.string(),
  reason: z.string(),
  queue: z.string().optional(),
  dismiss: z.boolean().optional(),
});
const undoing = z.object({ board: z.string(), id: z.string(), queue: z.string().optional() });
const deciding = z.object({
  benchmark: z.string(),
  version: z.string(),
  decision: z.enum(["accept", "edit", "reject", "undecided"]),
  changes: z
    .object({
      question: z.string(),
      options: z.record(z.string(), z.string()),
      answer: z.string(),
      explanation: z.string(),
    })
    .optional(),
});

function parsed<T>(schema: z.ZodType<T>, json: string | undefined): T {
  try {
    return schema.parse(JSON.parse(json ?? ""));
  } catch {
    throw new InputError("The request is not understood. Reload the page.");
  }
}

function file(context: Context, type: string, content: string): Response {
  return context.body(content, 200, { "content-type": `${type}; charset=utf-8` });
}

function image(context: Context, { mediaType, bytes }: ScanImage): Response {
  context.header("cache-control", "private, max-age=3600");
  return context.body(new Uint8Array(bytes), 200, { "content-type": mediaType });
}

/** What the viewer asks for, at addresses relative to its page. */
export function viewerApp(viewing: Viewing): Hono {
  const app = new Hono();
  app.use(async (context, next) => {
    context.header("content-security-policy", `${POLICY}; frame-ancestors 'none'`);
    context.header("x-content-type-options", "nosniff");
    context.header("cross-origin-resource-policy", "same-origin");
    context.header("cache-control", "no-store");
    await next();
  });
  const onError = (): never => {
    throw new InputError("This value is over 8 MB. Put it in the truth file by hand.");
  };
  app.post("*", bodyLimit({ maxSize: LARGEST_EDIT, onError }));

  app.get("/", (context) => file(context, "text/html", linkedShell(POLICY, ["app.js"])));
  app.get("/app.js", (context) => file(context, "text/javascript", bundled("app.js")));
  app.get("/app.css", (context) => file(context, "text/css", bundled("app.css")));
  app.get("/pulse", async (context) => context.json(await viewing.pulse()));
  app.get("/page", async (context) => {
    const page = await viewing.page(parsed(z.array(z.string()), context.req.query("address")));
    return file(context, "application/json", JSON.stringify(page));
  });
  app.get("/scan", async (context) => {
    const { board = "", item = "", page = "0", queue = "" } = context.req.query();
    return image(context, await viewing.scan(board, item, Number(page), queue));
  });
  app.get("/picture", async (context) =>
    image(context, await viewing.picture(context.req.query("version") ?? "")),
  );
  app.post("/decide", async (context) =>
    context.json(await viewing.decide(parsed(deciding, await context.req.text()))),
  );
  app.post("/edit", async (context) =>
    context.json(await viewing.edit(parsed(change, await context.req.text()))),
  );
  app.post("/undo", async (context) => {
    const { board, id, queue } = parsed(undoing, await context.req.text());
    return context.json(await viewing.undo(board, id, queue));
  });
  app.onError((cause, context) =>
    context.json({ error: messageOf(cause) }, cause instanceof InputError ? 400 : 500),
  );
  return app;
}
