import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { importFrom, run, status } from "../../dist/index.js";
import { Store } from "../../dist/store/store.js";
import { seededRandom } from "../../dist/support/random.js";
import { CLI, cardProject, numberIn, start } from "../support/cli.ts";
import { folderWith, writeFiles } from "../support/files.ts";
import { describeIf } from "../support/needs.ts";
import { crash, KINDS } from "./crashes.mjs";

const storeOf = (project) => new Store(join(project, ".foliobench", "results.db"));

test("kill -9 in a run, a shard, a merge and an import loses no stored answer", async () => {
  const { midway, faults } = await crash(KINDS, {
    folderWith,
    random: seededRandom(1),
    items: 80,
    lines: 8000,
  });
  expect(faults).toEqual([]);
  expect(midway).toBeGreaterThan(0);
});

describeIf(process.platform !== "win32", "a limit on the size of files")("on a full disk", () => {
  async function runWithLittleRoom(project, env = {}) {
    const command = [process.execPath, CLI, "run", "--concurrency", "4"];
    const child = spawn("bash", ["-c", 'ulimit -f 200; exec "$@"', "bash", ...command], {
      cwd: project,
      env: { ...process.env, ...env },
    });
    const [[exit], stderr] = await Promise.all([once(child, "close"), text(child.stderr)]);
    return { exit, stderr };
  }

  test("a run stops sending at once, and no reply is paid for twice", async () => {
    const { project, requests } = await cardProject({ cards: 150 });
    const { exit, stderr } = await runWithLittleRoom(project);
    expect([exit, stderr]).toEqual([2, expect.stringMatching(/disk is full.*\nNothing more was sent/)]);
    expect(Number(/The (\d+) last/.exec(stderr)[1])).toBeLessThanOrEqual(4);
    expect(await run({ project })).toMatchObject({ unanswered: 0 });
    expect(requests).toHaveLength(150);
  });

  test("replies that the project has no room for are kept on another disk", async () => {
    const { project, requests } = await cardProject({
      cards: 150,
      // A file in the way of the folder fails as a full disk would.
      respond: () => writeFiles(project, { ".foliobench/jobs": "" }),
    });
    const TMPDIR = folderWith();
    const { stderr } = await runWithLittleRoom(project, { TMPDIR });
    const path = join(TMPDIR, readdirSync(TMPDIR)[0]);
    expect(stderr).toContain(`foliobench import "${path}"`);
    rmSync(join(project, ".foliobench/jobs"));
    await importFrom({ project, path });
    expect((await status({ project })).benchmarks[0].contenders[0].answered).toBe(requests.length);
  });
});

test("a store that another program locks during a run is named, and the replies are kept", async () => {
  const { project, requests } = await cardProject({
    cards: 20,
    respond: (request) => void (numberIn(request) === 5 && other.database.run("BEGIN IMMEDIATE")),
  });
  const other = storeOf(project);
  const { status: exit, stderr } = await start(project, ["run", "--concurrency", "1"]).done;
  other.database.run("ROLLBACK");
  other.close();
  expect([exit, stderr, requests.length]).toEqual([2, expect.stringContaining("holds this store locked"), 5]);
  await run({ project });
  expect(requests).toHaveLength(20);
});

test("reading many answers survives a garbage collection", async () => {
  const { project } = await cardProject();
  await run({ project });
  const script = `
    const { Store } = await import(${JSON.stringify(new URL("../../dist/store/store.js", import.meta.url))});
    for (const { kind } of new Store(".foliobench/results.db").records()) {
      gc();
      await new Promise(setImmediate);
      console.log(kind);
    }`;
  const words = ["--expose-gc", "--input-type=module", "--eval", script];
  expect(String(spawnSync(process.execPath, words, { cwd: project }).stdout)).toBe("answered\n".repeat(4));
});
