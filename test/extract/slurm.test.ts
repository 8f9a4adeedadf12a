import { spawnSync } from "node:child_process";
import { expect, test, vi } from "vitest";
import { status } from "../../dist/index.js";
import { cardProject, foliobench, numberIn } from "../support/cli.ts";
import { describeIf } from "../support/needs.ts";
import { boxOf, csvIn } from "./support.ts";

describeIf(spawnSync("sinfo", { timeout: 5000 }).status === 0, "a Slurm cluster")("extract on Slurm", () => {
  test("an array job reads the collection, and the same command then writes it", async () => {
    const numbers = [11, 12, 13, 14, 15, 16, 17, 18];
    const { project, requests } = await cardProject({
      config: { slurm: { partition: "main", time: "0:05:00", arraySize: 4 } },
      files: { ...boxOf(...numbers), "box/torn.jpg": "" },
    });
    const extract = () =>
      foliobench(
        project,
        "extract",
        "cards",
        "box",
        "--out",
        "out.csv",
        "-m",
        "lab/other",
        "--slurm",
        "--json",
      );
    expect((await extract()).json).toMatchObject({ job: { shards: 4 }, output: null });
    await vi.waitFor(async () => expect((await status({ project })).jobs).toEqual([]), {
      timeout: 90_000,
      interval: 300,
    });
    expect((await extract()).json).toMatchObject({ job: null, unanswered: 0 });
    expect(csvIn(project).map(({ n }) => n)).toEqual([...numbers.map(String), ""]);
    expect(requests.map(numberIn).sort()).toEqual(numbers);
  });
});
