import { fileURLToPath } from "node:url";
import { measure, medianOf, report } from "../support.mjs";

const SCORE_ONE = fileURLToPath(new URL("../score-one.mjs", import.meta.url));
const CASES = [
  ["table", "a table of 500 rows", "0.5 s"],
  ["text", "two texts of 50,000 characters", "1 s and 200 MB"],
];

export async function run() {
  for (const [kind, name, target] of CASES) {
    const result = await medianOf(3, async () => {
      const whole = await measure([SCORE_ONE, kind]);
      return { ...whole, ...JSON.parse(whole.stdout) };
    });
    report(`${name}, start-up aside`, result, `scores ${result.score.toFixed(3)}; target ${target}`);
  }
}
