import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, test } from "vitest";

export const shared = (path) => fileURLToPath(new URL(`../../../shared/${path}`, import.meta.url));

/** `describe`, for tests that need something outside the checkout. `.ci/run` makes a skip a failure. */
export function describeIf(available, what) {
  return (name, body) => {
    if (available) return describe(name, body);
    if (process.env.FOLIOBENCH_TEST_NO_SKIP) {
      return test(name, () => {
        throw new Error(`${what} is missing`);
      });
    }
    process.stderr.write(`SKIPPED, needs ${what}: ${name}\n`);
    return test.skip(name, body);
  };
}

export const describeWithShared = describeIf(existsSync(shared("corpora")), "../shared");
