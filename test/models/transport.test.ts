import { once } from "node:events";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { connect } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { HttpClient } from "../../src/models/http.ts";
import { completion, serve } from "../support/servers.ts";
import { exchange, modelAt, never, requestWith } from "./support.ts";

function client(env = {}) {
  const http = new HttpClient({ label: "Lab", secrets: [] }, env);
  onTestFinished(() => http.close());
  return http;
}

async function rawServer(handle) {
  const server = createServer(handle);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { server, url: `http://127.0.0.1:${server.address().port}` };
}

test("a key follows no redirect", async () => {
  const elsewhere = await serve(() => completion("ok"));
  const { reply } = await exchange("lab/m", { status: 307, headers: { location: elsewhere.url }, body: "" });
  expect(reply.failure.message).toMatch(/redirect/);
  expect(elsewhere.requests).toEqual([]);
});

test("a connection that breaks within the body is a network failure", async () => {
  const { url } = await rawServer((_, response) => {
    response.writeHead(200, { "content-length": 500 }).write("{", () => response.destroy());
  });
  expect((await modelAt(url, "lab/m").ask(requestWith(), never)).failure.cause).toBe("network");
});

test("an oversized reply is given up", async () => {
  const { url } = await serve(() => ({ body: "x".repeat(5000) }));
  expect((await client().send({ url, maxReplyBytes: 1000 }, never)).failure.message).toMatch(/larger than/);
});

test("a signal ends the wait at once", async () => {
  const stop = new AbortController();
  const { url } = await rawServer(() => stop.abort());
  expect((await client().send({ url }, stop.signal)).failure.message).toMatch(/Stopped/);
});

test("a reply may take ten minutes", async () => {
  const clock = createRequire(import.meta.url)("undici/lib/util/timers.js");
  const { url } = await rawServer((_, response) => {
    for (let second = 0; second < 600; second++) clock.tick(1000);
    response.end("late");
  });
  expect((await client().send({ url }, never)).text).toBe("late");
});

test("connections are kept alive", async () => {
  const { server, url } = await rawServer((_, response) => response.end());
  let connections = 0;
  server.on("connection", () => connections++);
  const http = client();
  for (let sent = 0; sent < 10; sent++)
    await http.send({ url, body: [Buffer.from("a"), Buffer.from("b")] }, never);
  expect(connections).toBeLessThan(3);
});

test("the proxy carries remote requests, and never loopback ones", async () => {
  const target = await serve(() => ({ body: "reached" }));
  const { server, url } = await rawServer();
  const tunnels = [];
  server.on("connect", (request, socket) => {
    tunnels.push(request.url);
    socket.on("error", () => {});
    if (request.url.endsWith(":443")) return socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.pipe(connect(Number(new URL(target.url).port), "127.0.0.1").on("error", () => {})).pipe(socket);
  });
  const http = client({ HTTP_PROXY: url, https_proxy: url.replace("http://", "") });
  expect((await http.send({ url: target.url }, never)).text).toBe("reached");
  expect((await http.send({ url: "http://models.invalid:81/" }, never)).text).toBe("reached");
  expect((await http.send({ url: "https://models.invalid/" }, never)).failure.cause).toBe("network");
  expect(tunnels).toEqual(["models.invalid:81", "models.invalid:443"]);
});
