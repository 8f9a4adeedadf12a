import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import {
  CLI,
  folderWith,
  foliobench,
  measure,
  medianOf,
  megabytesIn,
  report,
  times,
  withStandin,
} from "../support.mjs";
import { range, scanFiles, scansProject, textProject } from "../workloads.mjs";

export const needsShared = true;
const BARE = fileURLToPath(new URL("../bare-client.mjs", import.meta.url));

/** Without the probe, whose loading would make a bare Node look slower than it is. */
function startUp(...args) {
  const walls = range(15).map(() => {
    const started = performance.now();
    execFileSync(process.execPath, args);
    return performance.now() - started;
  });
  return walls.sort((a, b) => a - b)[7];
}

export async function run() {
  const help = await medianOf(7, () => measure([CLI, "--help"]));
  report("--help", help, `${times(startUp(CLI, "--help"), startUp("-e", "0"))} of node -e 0 (target 3x)`);

  await withStandin([], async ({ url }) => {
    const scans = await scanFiles("scans");
    const folder = join(folderWith(scans), "scans");
    const bare = await medianOf(3, () => measure([BARE, url, "990", folder]));
    report(`Scans: bare client (${(megabytesIn(folder) / 33).toFixed(2)} MB each)`, bare);
    let project;
    const ask = (made) => {
      project = made;
      return foliobench(project, "run", "--yes", "--concurrency", "64");
    };
    const ours = await medianOf(3, () => ask(scansProject(url, scans)));
    const stored = megabytesIn(join(project, ".foliobench")).toFixed(1);
    report(
      "Scans: 990 requests",
      ours,
      `${times(ours.cpu, bare.cpu)} of bare (target 3.5x, 200 MB); ${stored} MB stored (target 3)`,
    );
    report("Scans: run with nothing to do", await foliobench(project, "run"));

    const bareText = await medianOf(3, () => measure([BARE, url, "5000"]));
    report("Text: bare client", bareText);
    const text = await medianOf(3, () => ask(textProject(url, 5000)));
    report("Text: 5,000 requests", text, `${times(text.cpu, bareText.cpu)} of bare`);
  });
}
