import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test, vi } from "vitest";
import { rank, run, status } from "../../dist/index.js";
import { cardProject, foliobench, numberIn } from "../support/cli.ts";
import { describeIf } from "../support/needs.ts";
import { completion } from "../support/servers.ts";

const hasCluster = spawnSync("sinfo", { timeout: 5000 }).status === 0;
const until = (check) => vi.waitFor(check, { timeout: 90_000, interval: 300 });
const scores = ({ benchmarks }) =>
  benchmarks[0].contenders.map(({ secondsPerItem, latency, ...rest }) => rest);

describeIf(hasCluster, "a Slurm cluster")("on Slurm", () => {
  test("an array job completes; a cancelled shard is asked again, and nothing else; the ranking equals a local run's", async () => {
    const key = "sk-planted-0123456789abcdefghij";
    // Shards are dealt in turn, so the fourth has the cards 4, 8, 12 and 16.
    let hanging = [12, 16];
    const setUp = {
      cards: 16,
      config: {
        models: ["lab/reader", "lab/sloppy"],
        slurm: { partition: "main", time: "0:05:00", arraySize: 4 },
      },
      files: { ".env": `LAB_API_KEY=${key}` },
      respond(request) {
        if (hanging.includes(numberIn(request))) return new Promise(() => {});
        return request.body.model === "sloppy" && numberIn(request) % 3 === 0
          ? completion({ n: 0 })
          : undefined;
      },
    };
    const { project, requests } = await cardProject(setUp);
    const submitted = await foliobench(project, "run", "--slurm", "--json");
    const { job } = submitted.json;
    expect([submitted.status, job.shards]).toEqual([1, 4]);
    await until(async () => {
      const { jobs, benchmarks } = await status({ project });
      expect(jobs).toMatchObject([{ shards: [{ shard: 4, state: "running" }] }]);
      expect(benchmarks[0].contenders).toMatchObject([{ answered: 14 }, { answered: 14 }]);
    });
    expect(await run({ project, slurm: true })).toMatchObject({ job: null, unanswered: 4 });
    expect(await run({ project })).toMatchObject({ sent: 0, unanswered: 4 });
    expect(requests).toHaveLength(32);

    execFileSync("scancel", [`${job.id}_4`]);
    await until(async () => expect((await status({ project })).jobs).toEqual([]));
    hanging = [];
    expect((await run({ project, slurm: true })).job.shards).toBe(2);
    await until(async () => expect((await status({ project })).jobs).toEqual([]));
    expect(requests.slice(32).map(numberIn).sort()).toEqual([12, 12, 16, 16]);
    expect(requests.every(({ headers }) => headers.authorization === `Bearer ${key}`)).toBe(true);

    const local = await run({ project: (await cardProject(setUp)).project });
    expect(scores(await rank({ project }))).toEqual(scores(local));
    const folder = dirname(job.script);
    expect(
      readdirSync(folder).filter((name) => readFileSync(join(folder, name), "utf8").includes(key)),
    ).toEqual([]);
  });
});
