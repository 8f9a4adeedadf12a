import type { Extraction } from "../../operations/extract.ts";
import type { Output } from "../../operations/extracting/write.ts";
import { count } from "../../support/words.ts";
import { nearPath } from "../output.ts";
import { estimateLines } from "./estimate.ts";
import { percentText } from "./format.ts";
import { shortened, wrapped } from "./prose.ts";

const ONE_READING =
  "One reading shows few of its own errors. A vote or --repeats 3 flags where readings differ.";

function errorRateText({ measured, benchmark, contender, repeats, output }: Extraction): string {
  if (!measured) {
    const asked = `foliobench run ${benchmark} -m ${contender}${repeats > 1 ? ` --repeats ${repeats}` : ""}`;
    return `The error rate has not been measured: this contender has no scored answers on ${benchmark}. Run "${asked}", then this again.`;
  }
  const { items, errors, flagged, caught, unflaggedErrors } = measured;
  const basis = `On ${count(items, "labelled item")} of ${benchmark}`;
  if (unflaggedErrors.value === null)
    return `${basis} every cell was flagged, so the error rate of unflagged cells has not been measured.`;
  const interval =
    unflaggedErrors.low === null
      ? "One document gives no interval."
      : flagged.value === 0
        ? "In brackets is the 95% interval."
        : "In brackets are 95% intervals.";
  if (flagged.value === 0)
    return `Expect ${percentText(unflaggedErrors, 1)} of the ${output?.flagged === 0 ? "" : "unflagged "}cells to be wrong, going by ${count(items, "labelled item")} of ${benchmark}. ${interval}`;
  const flags = `${percentText(flagged, 1)} of the cells were flagged${errors > 0 ? `, and held ${percentText(caught, 1)} of the errors` : ""}`;
  return `Expect ${percentText(unflaggedErrors, 1)} of the unflagged cells to be wrong, if the collection is like the benchmark. ${basis}, ${flags}. ${interval}`;
}

function outputLines({ tables, statuses, problems }: Output): string[] {
  const isWorkbook = /\.xlsx$/i.test(tables[0]?.file ?? "");
  const states = Object.entries(statuses).map(([status, items]) => `${items.toLocaleString("en")} ${status}`);
  return [
    ...tables.map(({ name, file, rows }, at) => {
      const place = isWorkbook && tables.length > 1 ? `${nearPath(file)}, sheet ${name}` : nearPath(file);
      return `Wrote ${place}: ${count(rows, "row")}${at === 0 ? ` (${states.join(", ")})` : ""}.`;
    }),
    ...problems.map(({ item, problem }) => `  ${item}: ${shortened(problem, 200)}`),
  ];
}

export function extractionLines(extraction: Extraction): string[] {
  const { output, sample, isCompared } = extraction;
  if (!output) return [];
  const { cells, flagged, checked } = output;
  const review =
    flagged > 0 || sample ? ' "foliobench view" shows them beside their scans, under Review.' : "";
  const counts = [
    `${flagged.toLocaleString("en")} of ${count(cells, "cell")} flagged`,
    ...(checked > 0 ? [`${checked.toLocaleString("en")} checked by hand`] : []),
    ...(sample ? [`${count(sample.items.length, "item")} drawn for checking (seed ${sample.seed})`] : []),
  ];
  return [
    ...outputLines(output),
    "",
    ...wrapped(
      `${counts.join(", ")}.${review}`,
      ...(flagged === 0 && !isCompared ? [ONE_READING] : []),
      errorRateText(extraction),
    ),
  ];
}

/** What a dry run can tell. */
export function outlookLines(extraction: Extraction): string[] {
  const { items, unreadable, estimate } = extraction;
  const faulty = unreadable > 0 ? `, of which ${unreadable.toLocaleString("en")} cannot be read` : "";
  return [
    `${count(items, "item")}${faulty}.`,
    ...estimateLines(estimate),
    ...wrapped(errorRateText(extraction)),
  ];
}
