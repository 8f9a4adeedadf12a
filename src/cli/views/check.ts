import type { CheckOptions, CheckResult } from "../../operations/check.ts";
import { count, listed } from "../../support/words.ts";
import { folded, problemLine } from "../output.ts";
import { estimateLines } from "./estimate.ts";

function nextStep({ ok, benchmarks, estimate }: CheckResult, options: CheckOptions): string {
  if (!ok) return "Put the errors right, then check again.";
  if (options.submission) return "It is ready to share.";
  if (estimate?.requests === 0) return ["Next: foliobench rank", ...(options.benchmarks ?? [])].join(" ");
  const models = benchmarks.some(({ contenders }) => contenders.length > 0)
    ? options.models
    : ["PROVIDER/MODEL"];
  return [
    "Next: foliobench run",
    ...(options.benchmarks ?? []),
    ...(models ?? []).map((id) => `-m ${id}`),
  ].join(" ");
}

export function checkLines(result: CheckResult, options: CheckOptions): string[] {
  const { benchmarks, estimate } = result;
  const problems = folded(result.problems);
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const verdict =
    problems.length === 0
      ? "No problems."
      : `${count(errors, "error")}, ${count(problems.length - errors, "warning")}.`;
  return [
    ...problems.map((problem) => `${problem.severity === "error" ? "Error: " : ""}${problemLine(problem)}`),
    ...(problems.length > 0 ? [""] : []),
    ...benchmarks.map(
      ({ name, items, pages, labelled, fields }) =>
        `${name}: ${count(items, "item")} (${count(pages, "page")}), ${labelled.toLocaleString("en")} labelled, ${count(fields.length, "field")} (${listed(fields, 8)})`,
    ),
    ...(estimate && result.ok ? estimateLines(estimate) : []),
    `${verdict} ${nextStep(result, options)}`,
  ];
}
