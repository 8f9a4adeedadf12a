import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { openViewing } from "../operations/pages/viewing.ts";
import { codeOf, InputError } from "../support/problems.ts";
import { viewerApp } from "./app.ts";

export interface ViewerOptions {
  project?: string;
  /** Default: any that is free. */
  port?: number;
}

export interface Viewer {
  /** With this launch's token. */
  url: string;
  close(): Promise<void>;
}

const LOOPBACK = "127.0.0.1";

/** Why a request is refused: web sites can reach loopback too, and so can this computer's other users. */
function refusalOf(
  { headers: { host = "", origin }, url = "" }: IncomingMessage,
  prefix: Buffer,
): string | undefined {
  // Any port, since an SSH tunnel may change it.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host))
    return "The viewer answers only at 127.0.0.1 and localhost.";
  if (origin !== undefined && origin !== `http://${host}`) return "The viewer answers no other web site.";
  const given = Buffer.from(url).subarray(0, prefix.length);
  if (given.length === prefix.length && timingSafeEqual(given, prefix)) return undefined;
  return 'Open the whole address that "foliobench view" printed. It is new at every start.';
}

/** Serves a project to this computer's browser. */
export async function view({ project = process.cwd(), port = 0 }: ViewerOptions = {}): Promise<Viewer> {
  const viewing = openViewing(project);
  // Reads the project, so that the address works at once. The page puts any fault into words.
  await viewing.pulse().catch(() => undefined);
  // In the path and not in a cookie, which browsers would also send to other programs' ports.
  const prefix = `/${randomBytes(18).toString("base64url")}/`;
  const answer = getRequestListener(viewerApp(viewing).fetch, { overrideGlobalObjects: false });
  const server = createServer((request, response) => {
    const refusal = refusalOf(request, Buffer.from(prefix));
    if (refusal) response.writeHead(403, { "content-type": "text/plain; charset=utf-8" }).end(refusal);
    else answer(Object.assign(request, { url: request.url?.slice(prefix.length - 1) }), response);
  });
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (cause) {
    await viewing.close();
    throw new InputError(
      `Port ${port} cannot be used (${codeOf(cause)}). Leave out --port, or name another.`,
    );
  }
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}${prefix}`,
    async close() {
      server.close();
      server.closeAllConnections();
      await viewing.close();
    },
  };
}
