// promptfoo beside foliobench, on the same workloads in one run. docs/speed.md says how to set it up.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { stringify } from "yaml";
import { CLI, folderWith, measure, medianOf, megabytesIn, report, times, withStandin } from "../support.mjs";
import { lineOf, MODELS, PROMPTS, range, scanFiles, scansProject, textProject } from "../workloads.mjs";

export const needsShared = true;
export const onRequest = true;

const { PROMPTFOO } = process.env;
const assert = [{ type: "equals", value: '{"answer":"ok"}' }];

function peerProject(url, models, prompts, tests, files = {}) {
  const providers = models.map((name) => ({
    id: `openai:chat:${name}`,
    config: { apiBaseUrl: url, apiKey: "none" },
  }));
  return folderWith({
    "promptfooconfig.yaml": stringify({ providers, prompts, tests, defaultTest: { assert } }),
    ...files,
  });
}

function peerScans(url, scans) {
  const parts = (text) => [
    { type: "text", text },
    { type: "image_url", image_url: { url: "{{scan}}" } },
  ];
  const prompts = PROMPTS.map((text) => JSON.stringify([{ role: "user", content: parts(text) }]));
  const tests = Object.keys(scans).map((name) => ({ vars: { scan: `file://${name}` } }));
  return peerProject(url, MODELS, prompts, tests, scans);
}

const peerText = (url, count) =>
  peerProject(
    url,
    MODELS.slice(0, 1),
    ["{{line}}"],
    range(count).map((index) => ({ vars: { line: lineOf(index) } })),
  );

/** How each tool is started in its project, and where it leaves its results. */
const TOOLS = {
  promptfoo: {
    args: [PROMPTFOO, "eval", "--no-table", "--no-progress-bar"],
    inFlight: ["-j", "64"],
    resume: ["--resume"],
    results: "state",
    scans: peerScans,
    text: peerText,
    env: (cwd) => ({
      PROMPTFOO_CONFIG_DIR: join(cwd, "state"),
      PROMPTFOO_CACHE_PATH: join(cwd, "state", "cache"),
      PROMPTFOO_DISABLE_TELEMETRY: "1",
      PROMPTFOO_DISABLE_UPDATE: "1",
      PROMPTFOO_FAILED_TEST_EXIT_CODE: "0",
    }),
    totals: { args: ["--output", "totals.json"] },
    totalsIn(cwd) {
      const { successes, failures, errors, tokenUsage } = JSON.parse(readFileSync(join(cwd, "totals.json")))
        .results.stats;
      const answers = successes + failures + errors;
      return { answers, score: successes / answers, outputTokens: tokenUsage.completion };
    },
  },
  foliobench: {
    args: [CLI, "run", "--yes"],
    inFlight: ["--concurrency", "64"],
    resume: [],
    results: ".foliobench",
    scans: scansProject,
    text: textProject,
    env: () => ({}),
    totals: { args: ["--json"] },
    totalsIn(_, stdout) {
      const [{ answered, score, outputTokens }] = JSON.parse(stdout).benchmarks[0].contenders;
      return { answers: answered, score, outputTokens };
    },
  },
};

const start = (tool, cwd, ...flags) => measure([...tool.args, ...flags], { cwd, env: tool.env(cwd) });

/** Runs `work` for each tool beside a stand-in of its own, and prints both with their ratios. */
async function sideBySide(name, flags, work) {
  const results = [];
  for (const [label, tool] of Object.entries(TOOLS)) {
    const result = await withStandin(flags, (standin) => work(tool, standin));
    report(`${name}: ${label}`, result, result.remark);
    results.push(result);
  }
  const [peer, ours] = results;
  const ratio = (figure) => times(peer[figure], ours[figure]);
  console.log(
    `    promptfoo takes ${ratio("wall")} the time, ${ratio("cpu")} the CPU, ${ratio("peakMb")} the memory`,
  );
}

async function withTotals(tool, cwd, ...flags) {
  const result = await start(tool, cwd, ...flags, ...tool.totals.args);
  const { answers, score, outputTokens } = tool.totalsIn(cwd, result.stdout);
  const remark = `${answers} answers, ${(100 * score).toFixed(1)}% right, ${(outputTokens / answers).toFixed(2)} reply tokens each`;
  return { ...result, remark };
}

export async function run() {
  if (!PROMPTFOO) throw new Error("Set PROMPTFOO to promptfoo's entry script, as docs/speed.md shows.");
  if (
    Object.values(networkInterfaces())
      .flat()
      .some(({ internal }) => !internal)
  )
    throw new Error(
      "promptfoo reports its use even with telemetry off. Run this where there is only loopback.",
    );

  const scans = await scanFiles("scans");
  await sideBySide("Scans", [], async (tool, { url, stats }) => {
    const cwd = tool.scans(url, scans);
    const result = await start(tool, cwd, ...tool.inFlight);
    const stored = megabytesIn(join(cwd, tool.results)).toFixed(1);
    return { ...result, remark: `${(await stats()).ok} answered, ${stored} MB stored` };
  });
  await sideBySide("Text", [], async (tool, { url, stats }) => ({
    ...(await start(tool, tool.text(url, 5000), ...tool.inFlight)),
    remark: `${(await stats()).ok} answered`,
  }));
  await sideBySide("Quota", ["--latency", "300", "--max-concurrent", "20"], async (tool, { url, stats }) => {
    const result = await start(tool, tool.text(url, 1000));
    return {
      ...result,
      remark: `${times(result.wall, 15)} of ideal, ${(await stats()).rateLimited} rejected`,
    };
  });
  await sideBySide("Faults", ["--fail-rate", "0.1"], (tool, { url }) =>
    withTotals(tool, tool.text(url, 1000), ...tool.inFlight),
  );
  await sideBySide("Kill -9 and resume", ["--latency", "200"], async (tool, { url, stats }) => {
    const cwd = tool.text(url, 1000);
    const env = { ...process.env, ...tool.env(cwd) };
    const args = [...tool.args, ...tool.inFlight, ...tool.totals.args];
    const child = spawn(process.execPath, args, { cwd, env, stdio: "ignore" });
    const closed = once(child, "close");
    while ((await stats()).ok < 500 && child.exitCode === null) await sleep(20);
    child.kill("SIGKILL");
    await closed;
    const result = await withTotals(tool, cwd, ...tool.inFlight, ...tool.resume);
    return { ...result, remark: `${result.remark}, ${(await stats()).requests} requests` };
  });
  await sideBySide("--help", [], (tool) => {
    const cwd = folderWith();
    return medianOf(5, () => measure([tool.args[0], "--help"], { cwd, env: tool.env(cwd) }));
  });
}
