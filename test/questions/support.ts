import sharp from "sharp";
import { stringify } from "yaml";
import { textOf } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { completion, serve } from "../support/servers.ts";

export const picture = (background = "white") =>
  sharp({ create: { width: 20, height: 20, channels: 3, background } })
    .png()
    .toBuffer();

export const lines = (records) => records.map((record) => JSON.stringify(record)).join("\n");

/** A project whose benchmark `quiz` lists `items`. `answer(text)` plays the contenders, `judge(data)` the judge. */
export async function quiz({ items = [], benchmark, config, files, answer = () => "A", judge }) {
  const asked = [];
  const judged = [];
  const server = await serve((request) => {
    const isJudge = request.body.model === "judge";
    const text = textOf(request);
    const data = isJudge && JSON.parse(text.slice(text.indexOf("\n{")));
    (isJudge ? judged : asked).push(data || text);
    const reply = isJudge ? judge(data) : answer(text);
    return typeof reply === "string" ? completion(reply) : reply;
  });
  const project = folderWith({
    "foliobench.yaml": stringify({
      endpoints: { lab: `${server.url}/v1` },
      models: ["lab/reader"],
      prices: { "lab/reader": { input: 1, output: 0 }, "lab/judge": { input: 10, output: 0 } },
      judge: judge && "lab/judge",
      ...config,
    }),
    "benchmarks/quiz/benchmark.yaml": stringify({
      items: "items.jsonl",
      fields: { answer: "choice" },
      ...benchmark,
    }),
    "benchmarks/quiz/items.jsonl": lines(items),
    ...files,
  });
  return { project, asked, judged, requests: server.requests };
}

export const leader = (result) => result.benchmarks[0].contenders[0];
