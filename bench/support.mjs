import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

export const CLI = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
export const shared = (path) => fileURLToPath(new URL(`../../shared/${path}`, import.meta.url));

const scratch = mkdtempSync(join(tmpdir(), "foliobench-bench-"));
process.env.FOLIOBENCH_CONFIG_DIR = join(scratch, "config");
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** A new folder holding `files`: paths with their text or bytes. */
export function folderWith(files = {}) {
  const root = mkdtempSync(join(scratch, "case-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  return root;
}

export function megabytesIn(folder) {
  const sizes = readdirSync(folder, { recursive: true }).map((name) => statSync(join(folder, name)).size);
  return sizes.reduce((a, b) => a + b, 0) / 2 ** 20;
}

/** Runs Node on `args`, and gives `{ wall, cpu, peakMb, stdout }` in seconds and MB. Another status than `expect` throws. */
export async function measure(args, { cwd, env, expect = 0, node = process.execPath } = {}) {
  const usageFile = join(folderWith(), "usage");
  const probe = new URL("probe.mjs", import.meta.url).href;
  const started = performance.now();
  const child = spawn(node, args, {
    cwd,
    env: { ...process.env, ...env, BENCH_USAGE_FILE: usageFile, NODE_OPTIONS: `--import=${probe}` },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const [[status], stdout, stderr] = await Promise.all([
    once(child, "close"),
    text(child.stdout),
    text(child.stderr),
  ]);
  const wall = (performance.now() - started) / 1000;
  if (status !== expect) throw new Error(`${args.join(" ")} ended with ${status}:\n${stderr.slice(-2000)}`);
  const processes = readFileSync(usageFile, "utf8").trim().split("\n").map(JSON.parse);
  const total = (figure) => processes.reduce((sum, usage) => sum + usage[figure], 0);
  return { wall, cpu: total("cpu"), peakMb: total("peakMb"), stdout };
}

export const foliobench = (cwd, ...args) => measure([CLI, ...args], { cwd });

/** The run with the median CPU time. */
export async function medianOf(times, run) {
  const results = [];
  while (results.length < times) results.push(await run());
  return results.sort((a, b) => a.cpu - b.cpu)[times >> 1];
}

/** Runs `work({ url, stats })` beside the stand-in server. */
export async function withStandin(flags, work) {
  const child = spawn(process.execPath, [shared("tools/standin.mjs"), "--lifetime", "3600", ...flags]);
  try {
    const url = String((await once(child.stdout, "data"))[0]).trim();
    return await work({ url: `${url}/v1`, stats: async () => (await fetch(`${url}/stats`)).json() });
  } finally {
    child.kill();
  }
}

export const hasShared = existsSync(shared("tools"));

/** One line of results. `remark` gives the ratio to a reference taken in the same run, and the target. */
export function report(name, { wall, cpu, peakMb }, remark = "") {
  const figures = `${wall.toFixed(2).padStart(7)} s ${cpu.toFixed(2).padStart(7)} CPU s ${peakMb.toFixed(0).padStart(5)} MB`;
  console.log(`  ${name.padEnd(52)}${figures}  ${remark}`.trimEnd());
}

export const times = (value, reference) => `${(value / reference).toFixed(2)}x`;
