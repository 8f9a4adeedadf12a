// Loaded into each measured process, to report its CPU time (all threads) and peak memory as it exits.
import { appendFileSync, readFileSync } from "node:fs";
import { isMainThread } from "node:worker_threads";

/** On Linux, `maxRSS` starts at the size of the process that started this one. */
const peakKb = (maxRSS) =>
  process.platform === "linux"
    ? Number(/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1])
    : maxRSS;

if (isMainThread) {
  process.on("exit", () => {
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    const usage = { cpu: (userCPUTime + systemCPUTime) / 1e6, peakMb: peakKb(maxRSS) / 1024 };
    appendFileSync(process.env.BENCH_USAGE_FILE, `${JSON.stringify(usage)}\n`);
  });
}
