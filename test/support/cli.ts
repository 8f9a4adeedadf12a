import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { stringify } from "yaml";
import { folderWith } from "./files.ts";
import { completion, serve } from "./servers.ts";

export const CLI = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

/** Starts the command line in `cwd`. `done` gives `{ status, stdout, stderr }`, and `json` for `--json`. */
export function start(cwd, args, env = {}) {
  const child = spawn(process.execPath, [CLI, ...args], {
    cwd,
    env: { ...process.env, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const done = Promise.all([once(child, "close"), text(child.stdout), text(child.stderr)]).then(
    ([[status], stdout, stderr]) => ({
      status,
      stdout,
      stderr,
      json: args.includes("--json") && stdout ? JSON.parse(stdout) : undefined,
    }),
  );
  return { child, done };
}

export const foliobench = (cwd, ...args) => start(cwd, args).done;

/** All the text that a chat request holds. */
export function textOf({ body }) {
  return body.messages
    .flatMap(({ content }) =>
      typeof content === "string" ? content : content.map((part) => part.text ?? ""),
    )
    .join("\n");
}

/** The files of a benchmark `cards`, whose text documents card1, card2... each say "number N". */
export function cardFiles(count, benchmark = {}) {
  const numbers = Array.from({ length: count }, (_, index) => index + 1);
  const declaration = {
    documents: "scans",
    truth: "truth.csv",
    prompt: "Read the card.",
    fields: { n: "number" },
    ...benchmark,
  };
  return {
    "benchmarks/cards/benchmark.yaml": stringify(declaration),
    "benchmarks/cards/truth.csv": `file,n\n${numbers.map((n) => `card${n},${n}\n`).join("")}`,
    ...Object.fromEntries(numbers.map((n) => [`benchmarks/cards/scans/card${n}.txt`, `number ${n}`])),
  };
}

/** The number on the card that a request is about. */
export const numberIn = (request) => Number(/number (\d+)/.exec(textOf(request))?.[1]);

/**
 * A project of `cards` with the endpoint `lab`. `respond(request)` gives a reply for `serve`; without one,
 * the card is read rightly.
 */
export async function cardProject({ cards = 4, config = {}, benchmark, files, respond } = {}) {
  const server = await serve(
    async (request) => (await respond?.(request)) ?? completion({ n: numberIn(request) }),
  );
  const settings = { endpoints: { lab: `${server.url}/v1` }, models: ["lab/reader"], ...config };
  const project = folderWith({
    "foliobench.yaml": stringify(settings),
    ...cardFiles(cards, benchmark),
    ...files,
  });
  return { project, settings, requests: server.requests, url: server.url };
}
