import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll } from "vitest";

fc.configureGlobal({ seed: 1871, numRuns: 200 });

// Tests see neither the user's keys, proxy and approvals, nor each other's files.
for (const name of Object.keys(process.env)) {
  if (/_API_KEY$|_BASE_URL$|_PROXY$|^AWS_|^AZURE_|^FOLIOBENCH_STORE$|^MONGODB_URI$/i.test(name))
    delete process.env[name];
}
const scratch = mkdtempSync(join(tmpdir(), "foliobench-test-"));
process.env.FOLIOBENCH_TEST_SCRATCH = scratch;
process.env.FOLIOBENCH_CONFIG_DIR = join(scratch, "config");
afterAll(() => rmSync(scratch, { recursive: true, force: true }));
