import type { Page } from "../../benchmark/item.ts";
import { builtInProvider } from "../../models/catalogue.ts";
import type { Entry } from "../../run/entry.ts";
import type { RunEstimate } from "../../run/estimate.ts";
import type { Demand, Plan, Unit } from "../../run/plan.ts";
import { imagesIn, isImage, type Setup } from "../../run/request.ts";
import {
  collecting,
  error,
  type Place,
  type Problem,
  throwOnErrors,
  warning,
} from "../../support/problems.ts";
import { count, didYouMean, listed } from "../../support/words.ts";
import { distinctProblems } from "../boards.ts";
import type { Workspace } from "../workspace.ts";
import { requireAddresses } from "./addresses.ts";
import type { SpendingOptions } from "./spend.ts";

/** What would keep `via` from being asked: a missing key or approval, a setting that it refuses. */
export async function setupProblems(workspace: Workspace, via: Setup, place: Place): Promise<Problem[]> {
  const problems = via.model.obstacles(via.settings).map((obstacle) => error(obstacle, place));
  if (!via.model.workers)
    await collecting(problems, () => problems.push(...requireAddresses(workspace, via.model.provider)));
  return problems;
}

/** More pages than a model takes is an error, never a silent cut. */
export function pageLimitProblems(units: Unit<Entry>[]): Problem[] {
  const problems: Problem[] = [];
  for (const { entry, item } of units) {
    const most = item.pages.length + entry.benchmark.context.length;
    if (entry.recipe.setups.every(({ model }) => model.kind === "ocr" || most <= model.maxImages)) continue;
    for (const { due, later } of entry.recipe.outcomes(item, 1, () => ({ generation: 1, answers: [] }))) {
      for (const call of [...due, ...later]) {
        const { model } = call.via;
        const images = imagesIn(call.content()).length;
        if (images <= model.maxImages) continue;
        problems.push(
          error(
            `item "${item.id}" needs ${count(images, "image")}, and ${model.id} takes ${model.maxImages} in a request. Set "item: page", choose "pages", or put an OCR stage first.`,
            entry.benchmark.placeOf("documents"),
          ),
        );
      }
    }
  }
  return problems;
}

/** Only a PDF has a text layer. Where some documents are PDFs, the run can still read those. */
function textLayerProblems(demands: Demand[], units: Unit<Entry>[]): Problem[] {
  const isPdf = ({ file }: Page): boolean => file.format === "pdf";
  return demands.flatMap(({ entry, via: { model } }) => {
    const own = model.readsSource ? units.filter((unit) => unit.entry === entry) : [];
    const unreadable = own.filter(({ item }) => item.pages.some((page) => isImage(page) && !isPdf(page)));
    if (!own[0] || unreadable.length === 0) return [];
    const hasPdfs =
      unreadable.length < own.length || own[0].entry.benchmark.items.some(({ pages }) => pages.some(isPdf));
    const message = `${model.id} reads only PDFs, and ${count(unreadable.length, "item is a picture", "items are pictures")} (${listed(unreadable.map(({ item }) => item.id))}). Use an OCR engine such as tesseract/eng.`;
    return [(hasPdfs ? warning : error)(message, entry.declaredAt)];
  });
}

/** A price under a mistyped provider would leave its model at the list's price, or at none. */
function strayPriceProblems({ project }: Workspace, demands: Demand[]): Problem[] {
  const { prices, endpoints } = project.config;
  const unpriced = demands.map(({ via }) => via.model.id).filter((id) => !Object.hasOwn(prices, id));
  return Object.keys(prices).flatMap((id) => {
    const [provider = ""] = id.split("/");
    if (builtInProvider(provider) || Object.hasOwn(endpoints, provider)) return [];
    const hint = didYouMean(id, unpriced);
    const message = `the price of "${id}" is not used, since there is no provider "${provider}".${hint}`;
    return hint && !demands.some(({ via }) => via.model.provider === provider)
      ? [warning(message, project.placeOf("prices", id))]
      : [];
  });
}

/** Everything that would make the planned requests fail, found before the first is sent. */
export async function sendingProblems(
  workspace: Workspace,
  { demands, units }: Plan<Entry>,
): Promise<Problem[]> {
  const problems = [
    ...pageLimitProblems(units),
    ...textLayerProblems(demands, units),
    ...strayPriceProblems(workspace, demands),
  ];
  for (const { via, entry } of demands)
    problems.push(...(await setupProblems(workspace, via, entry.declaredAt)));
  return distinctProblems(problems);
}

/** Reports the warnings and the estimate. An error among `obstacles` stops all but a dry run, which shows it. */
export function announce(
  { estimate, warnings = [] }: { estimate: RunEstimate; warnings?: Problem[] },
  obstacles: Problem[],
  { dryRun, onEvent }: SpendingOptions,
): void {
  if (!dryRun) throwOnErrors(obstacles);
  for (const problem of [...warnings, ...obstacles]) onEvent?.({ type: "warning", problem });
  onEvent?.({ type: "estimate", estimate });
}
