// Loaded into each measured process, to report its CPU time (all threads) and peak memory as it exits.
import { appendFileSync } from "node:fs";
import { isMainThread } from "node:worker_threads";

if (isMainThread) {
  process.on("exit", () => {
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    const usage = { cpu: (userCPUTime + systemCPUTime) / 1e6, peakMb: maxRSS / 1024 };
    appendFileSync(process.env.BENCH_USAGE_FILE, `${JSON.stringify(usage)}\n`);
  });
}
