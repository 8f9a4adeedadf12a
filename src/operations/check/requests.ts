import { namesIn, renderPrompt } from "../../benchmark/prompt.ts";
import { type Task, tasksOf } from "../../benchmark/task.ts";
import { hasVision } from "../../models/listing.ts";
import type { Board } from "../../run/board.ts";
import type { Entry } from "../../run/entry.ts";
import type { RunEstimate } from "../../run/estimate.ts";
import type { Demand } from "../../run/plan.ts";
import { imagesIn } from "../../run/request.ts";
import { collecting, type Problem, warning } from "../../support/problems.ts";
import { count } from "../../support/words.ts";
import { planWork } from "../running/plan-work.ts";
import { unitsOf } from "../running/prepare.ts";
import { sendingProblems, setupProblems } from "../running/readiness.ts";
import type { Workspace } from "../workspace.ts";
import { filesOf } from "./contents.ts";

/** Each variable is tried alone, so that one unknown name does not hide the next. */
async function promptProblems({ system, prompt }: Task, { items }: Board): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const { place, pieces } of system ? [system, prompt] : [prompt]) {
    for (const name of new Set(namesIn({ place, pieces }))) {
      await collecting(problems, () => {
        for (const item of items)
          renderPrompt({ place, pieces: ["", name] }, item, () => ({ width: 0, height: 0 }));
      });
    }
  }
  return problems;
}

function modelWarnings(
  { entry, via: { model, transform }, calls }: Demand<Entry>,
  boards: Board[],
): Problem[] {
  if (!calls.some((call) => imagesIn(call.content()).length > 0)) return [];
  if (hasVision(model) === false) {
    const message = `${model.id} does not take images, going by its name. Choose a vision model, or give it an OCR stage, as in { model: ${model.id}, ocr: tesseract/eng }.`;
    return [warning(message, entry.declaredAt)];
  }
  const limit = ((model.imageLimits(1).maxEncodedBytes ?? Infinity) * 3) / 4;
  const items = boards.flatMap((board) => (board.entries.includes(entry) ? board.items : []));
  const large = filesOf({ items }).filter(
    ({ format, bytes }) => ["jpeg", "png", "webp"].includes(format) && bytes > limit,
  );
  if (large.length === 0 || transform.longEdge) return [];
  const others = large.length > 1 ? ` (like ${count(large.length - 1, "other")})` : "";
  const message = `this scan${others} is over the ${(limit / 1e6).toFixed(1)} MB that ${model.id} takes, and will be compressed for it. Set longEdge to choose the size yourself.`;
  return [warning(message, { file: large[0]?.path })];
}

/** Plans what a run would send, as far as it can be planned, and adds what would stop it to `problems`. */
export async function checkRequests(
  workspace: Workspace,
  boards: Board[],
  problems: Problem[],
): Promise<RunEstimate | undefined> {
  const plannable: Board[] = [];
  for (const board of boards) {
    const broken = board.benchmark.problems.some(({ severity }) => severity === "error");
    const items = board.items.filter(({ pages }) => !broken || pages.length > 0);
    const entries: Entry[] = [];
    if (board.entries.length === 0)
      for (const task of (await collecting(problems, () => tasksOf(board.benchmark))) ?? [])
        problems.push(...(await promptProblems(task, board)));
    for (const entry of board.entries) {
      const faults = entry.isOcrOnly ? [] : await promptProblems(entry.task, board);
      problems.push(...faults);
      if (faults.length === 0 && items.length > 0) entries.push(entry);
      else
        for (const via of entry.recipe.setups)
          problems.push(...(await setupProblems(workspace, via, entry.declaredAt)));
    }
    if (entries.length > 0) plannable.push({ ...board, items, entries });
  }
  if (plannable.length === 0) return undefined;

  const ledger = workspace.store.ledger({ adhoc: true });
  const { plan, prices, estimate } = await planWork(workspace, plannable, unitsOf(plannable, {}), ledger);
  for (const problem of await sendingProblems(workspace, plan)) problems.push(problem);
  for (const demand of plan.demands) {
    const { model } = demand.via;
    problems.push(...modelWarnings(demand, plannable));
    if (prices.knows(model)) continue;
    const message = `the price of ${model.id} is unknown, so its cost cannot be estimated or ranked. Add it under "prices:" in foliobench.yaml.`;
    problems.push(warning(message, demand.entry.declaredAt));
  }
  return estimate;
}
