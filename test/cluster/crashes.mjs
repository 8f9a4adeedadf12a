// Kills runs and merges at random moments. The tests do it a few times, and the benchmark fifty.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, watch, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { exportTo, importFrom, run, status } from "../../dist/index.js";
import { Store } from "../../dist/store/store.js";

const CLI = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const CONCURRENCY = 8;
export const KINDS = ["run", "shard", "merge", "import"];

/** The ids in a project's store, or undefined if it is not sound. */
function storedIds(project) {
  const store = new Store(join(project, ".foliobench", "results.db"));
  try {
    const [[verdict]] = store.database.lists("PRAGMA integrity_check");
    return verdict === "ok" ? store.database.lists("SELECT id FROM answers").flat() : undefined;
  } finally {
    store.close();
  }
}

async function startModel() {
  const model = { asked: 0, onRequest: undefined };
  const server = createServer(async (request, response) => {
    const n = Number(/number (\d+)/.exec(await text(request).catch(() => ""))?.[1]);
    model.asked++;
    model.onRequest?.();
    const choices = [
      { index: 0, message: { role: "assistant", content: `{"n":${n}}` }, finish_reason: "stop" },
    ];
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ choices }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(model, {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    close: () => server.close(),
  });
}

/**
 * Kills one process for each of `kinds`, in projects made by `folderWith`. Gives how many kills came before the
 * work was done, and what went wrong.
 */
export async function crash(kinds, { folderWith, random, items = 200, lines = 20_000 }) {
  const model = await startModel();
  const records = Array.from({ length: items }, (_, n) => ({
    id: `c${n}`,
    variables: { n: `${n}` },
    truth: { n },
  }));
  const newProject = () =>
    folderWith({
      "foliobench.yaml": `endpoints: { lab: "${model.url}" }\nmodels: [lab/reader]`,
      "benchmarks/cards/benchmark.yaml": "items: items.json\nprompt: number {{n}}\nfields: { n: number }",
      "benchmarks/cards/items.json": JSON.stringify(records),
    });
  const outcome = { midway: 0, faults: [] };

  async function crashOnce(kind) {
    const project = newProject();
    const require = (isMet, fault) => isMet || outcome.faults.push(`${kind}: ${fault}`);
    model.asked = 0;
    await run({ project, limit: 10 });
    const before = storedIds(project);
    const isMerge = kind === "merge" || kind === "import";
    const folder = kind === "merge" ? join(project, ".foliobench", "jobs", "job") : project;
    const path = join(folder, "answers.jsonl");
    if (isMerge) {
      await exportTo({ project, format: "jsonl", out: path });
      const sample = JSON.parse(readFileSync(path, "utf8").split("\n")[0]);
      const line = (_, at) => `${JSON.stringify({ ...sample, input: `other${at}`, id: `id${at}` })}\n`;
      writeFileSync(path, Array.from({ length: lines }, line).join(""));
    }

    const sending = ["run", "--yes", "--concurrency", `${CONCURRENCY}`];
    const words = {
      run: sending,
      shard: [...sending, "--shard", "1/1"],
      merge: ["status"],
      import: ["import", path],
    };
    const child = spawn(process.execPath, [CLI, ...words[kind]], { cwd: project, stdio: "ignore" });
    const ended = once(child, "close");
    // The moment is counted in requests or in writes, so that it falls within the work on any machine.
    let steps = 1 + Math.floor(random() * (isMerge ? 12 : items - 40));
    const step = () => --steps === 0 && sleep(random() * 5).then(() => child.kill("SIGKILL"));
    model.onRequest = step;
    const watcher = watch(
      join(project, ".foliobench"),
      (_, name) => isMerge && name?.includes("-wal") && step(),
    );
    const [, signal] = await ended;
    watcher.close();
    model.onRequest = undefined;

    const after = new Set(storedIds(project));
    require(before.every((id) => after.has(id)), "the store is damaged, or has lost an answer");
    const all = isMerge ? 10 + lines : items;
    if (signal === "SIGKILL" && (isMerge ? after.size : model.asked) < all) outcome.midway++;
    if (kind === "import") await importFrom({ project, path });
    else if (kind === "merge") await status({ project });
    else require((await run({ project })).benchmarks[0].contenders[0].score === 1, "the score is wrong");
    require(storedIds(project)?.length === all, "going on did not give every answer exactly once");
    require(model.asked <= items + CONCURRENCY, "more was asked again than was in flight");
    rmSync(project, { recursive: true });
  }

  try {
    for (const kind of kinds) await crashOnce(kind);
    return outcome;
  } finally {
    model.close();
  }
}
