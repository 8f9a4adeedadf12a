import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { exportTo } from "../../dist/index.js";
import { folderWith } from "../support/files.ts";

export function emptyCopy(project) {
  const copy = folderWith();
  cpSync(project, copy, { recursive: true, filter: (path) => !path.includes(".foliobench") });
  return copy;
}

export async function exported(project) {
  const out = join(folderWith(), "answers.jsonl");
  await exportTo({ project, format: "jsonl", out });
  return out;
}

export const hasMongod = () => spawnSync("mongod", ["--version"]).status === 0;

/** A real mongod on a free loopback port. It can be killed, and started again with its data. */
export async function startMongod() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const flags = ["--dbpath", folderWith(), "--bind_ip", "127.0.0.1", "--port", `${port}`, "--nounixsocket"];
  const server = {
    host: `127.0.0.1:${port}`,
    start: () =>
      new Promise((resolve, reject) => {
        server.process = spawn("mongod", flags, { stdio: ["ignore", "pipe", "inherit"] });
        server.process.stdout.on("data", (log) => log.includes("Waiting for connections") && resolve());
        server.ended = once(server.process, "close").then(() => reject(new Error("mongod did not start")));
      }),
    stop(signal = "SIGKILL") {
      server.process.kill(signal);
      return server.ended;
    },
  };
  await server.start();
  return server;
}
