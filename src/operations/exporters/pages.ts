import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Benchmark, pathIn } from "../../benchmark/benchmark.ts";
import { isCombination } from "../../benchmark/combination.ts";
import { itemsWhere } from "../../benchmark/groups.ts";
import type { Item, Page } from "../../benchmark/item.ts";
import { chooseBenchmarks } from "../../benchmark/project.ts";
import { isWithin } from "../../benchmark/trust.ts";
import type { Transform } from "../../media/image.ts";
import { isImage } from "../../run/request.ts";
import { isFolder } from "../../support/disk.ts";
import { collecting, error, InputError, type Problem, warning } from "../../support/problems.ts";
import { count } from "../../support/words.ts";
import { namedContender } from "../contenders.ts";
import type { Workspace } from "../workspace.ts";
import type { Exported, ExportOptions } from "./exporter.ts";

const MEBIBYTE = 2 ** 20;
/** Several providers refuse a larger image. */
const LARGE_BYTES = 5 * MEBIBYTE;

interface Job {
  page: Page;
  transform: Transform;
  name: string;
}

/** Named so that the folder can be used as documents again. An id from an items file may hold anything. */
function pngName({ id, pages }: Item, at: number): string {
  const steps = id
    .replace(/#(?=\d+$)/, "_p")
    .split("/")
    .map((step) => step.replace(/^\.+$|^$|[\\:*?"<>|\p{Cc}]/gu, "_"));
  return `${steps.join("/")}${pages.length > 1 ? `_p${at + 1}` : ""}.png`;
}

function refuseAmongDocuments(benchmark: Benchmark, out: string): void {
  if (!benchmark.config.documents?.some((folder) => isWithin(pathIn(benchmark, folder), out))) return;
  throw new InputError(
    `Pages in ${out} would become documents of "${benchmark.name}". Choose a folder outside.`,
  );
}

/** Writes each page as PNG, with the benchmark's `dpi` and `grey`, and the `longEdge` of a named contender. */
export async function exportTo(workspace: Workspace, out: string, options: ExportOptions): Promise<Exported> {
  if (existsSync(out) && !isFolder(out)) throw new InputError(`${out} is a file. Give a folder with --out.`);
  const [model, another] = options.models ?? [];
  if (another) throw new InputError("Pages are prepared for one contender at a time. Give -m once.");
  const contender = model === undefined ? undefined : namedContender(workspace, model).contender;
  if (contender && isCombination(contender))
    throw new InputError(`${model} is a ${contender.kind}. Name one of its members with -m.`);
  const longEdge = contender?.longEdge;
  const names = chooseBenchmarks(workspace.project, options.benchmarks);
  const problems: Problem[] = [];
  const jobs: Job[] = [];
  for (const name of names) {
    const benchmark = await workspace.benchmark(name);
    refuseAmongDocuments(benchmark, out);
    for (const problem of benchmark.problems) problems.push(problem);
    const transform = { dpi: benchmark.config.dpi, grey: benchmark.config.grey, longEdge };
    for (const item of await itemsWhere(benchmark, benchmark.items, options.where ?? {}))
      for (const [at, page] of item.pages.entries())
        if (isImage(page))
          jobs.push({ page, transform, name: join(names.length > 1 ? name : "", pngName(item, at)) });
  }
  if (jobs.length === 0)
    throw new InputError([
      ...problems,
      error("There are no scans to write. Add some, or choose other items."),
    ]);
  const taken = jobs.find(({ name }) => existsSync(join(out, name)));
  if (taken)
    throw new InputError("this file is there already. Remove the earlier pages, or choose another folder.", {
      file: join(out, taken.name),
    });

  const results = await Promise.all(
    jobs.map(async ({ page, transform, name }) => {
      const file = join(out, name);
      const facts = await collecting(problems, () => workspace.media.writePng(page, transform, file));
      return facts ? [{ ...facts, name, file }] : [];
    }),
  );
  const written = results.flat();
  const size = (bytes: number): string => `${(bytes / MEBIBYTE).toFixed(2)} MiB`;
  for (const { bytes, file } of written.filter((one) => one.bytes > LARGE_BYTES)) {
    const message = `at ${size(bytes)}, it is over the 5 MiB that some providers take. Lower "dpi", or set "grey: true".`;
    problems.push(warning(message, { file }));
  }
  const lines = written.map(
    ({ name, width, height, bytes }) => `${name}  ${width} x ${height}  ${size(bytes)}`,
  );
  return {
    files: written.map(({ file }) => file),
    summary: [...lines, `Wrote ${count(written.length, "page")} to ${out}.`].join("\n"),
    warnings: problems.map((problem) => ({ ...problem, severity: "warning" })),
  };
}
