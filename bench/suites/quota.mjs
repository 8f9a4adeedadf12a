import { foliobench, report, times, withStandin } from "../support.mjs";
import { MODELS, textProject } from "../workloads.mjs";

export const needsShared = true;

/** Name, stand-in flags, items, the least seconds that the limits allow, models. */
const CASES = [
  ["Quota: 20 at once, 300 ms", "--latency 300 --max-concurrent 20", 1000, 15],
  ["5 at once, 200 ms", "--latency 200 --max-concurrent 5", 400, 16],
  ["50 at once, 800 ms", "--latency 800 --max-concurrent 50", 1200, 19.2],
  ["20 at once, 300 ms with jitter", "--latency 300:200 --max-concurrent 20", 1000, 15],
  ["600 a minute", "--latency 300 --rpm 600", 800, 20.3],
  [
    "one slow model among five",
    "--latency 200 --slow-model model0:1000 --max-concurrent 20",
    300,
    15,
    MODELS,
  ],
];

export async function run() {
  for (const [name, flags, items, ideal, models] of CASES) {
    await withStandin(flags.split(" "), async ({ url, stats }) => {
      const result = await foliobench(textProject(url, items, models), "run", "--yes");
      const { rateLimited, requests } = await stats();
      report(
        name,
        result,
        `${times(result.wall, ideal)} of ideal (target 1.15x); ${((100 * rateLimited) / requests).toFixed(1)}% rejected (target 5%)`,
      );
    });
  }
}
