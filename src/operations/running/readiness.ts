import { join } from "node:path";
import { addressVariables } from "../../models/catalogue.ts";
import type { Entry } from "../../run/entry.ts";
import type { Demand, Unit } from "../../run/plan.ts";
import { imagesIn, type Setup } from "../../run/request.ts";
import { isLoopback } from "../../support/loopback.ts";
import { collecting, error, type Place, type Problem } from "../../support/problems.ts";
import { count } from "../../support/words.ts";
import type { Workspace } from "../workspace.ts";

/** Throws unless the user has approved every address that the project itself supplies for `provider`. */
export function requireAddresses({ project, guard }: Workspace, provider: string): void {
  const require = (address: string | undefined, place: Place): void => {
    if (address && !isLoopback(URL.parse(address)?.hostname ?? ""))
      guard.require({ kind: "endpoint", target: withoutPassword(address) }, place);
  };
  const { endpoints } = project.config;
  if (Object.hasOwn(endpoints, provider))
    require(endpoints[provider], project.placeOf("endpoints", provider));
  for (const name of project.ownVariables.filter((own) => addressVariables.includes(own))) {
    require(project.env[name], { file: join(project.root, ".env") });
  }
}

function withoutPassword(address: string): string {
  return address.replace(/(?<=\/\/)[^/]*@/, "");
}

/** What would keep `via` from being asked: a missing key or approval, a setting that it refuses. */
export async function setupProblems(workspace: Workspace, via: Setup, place: Place): Promise<Problem[]> {
  const problems = via.model.obstacles(via.settings).map((obstacle) => error(obstacle, place));
  if (!via.model.workers) await collecting(problems, () => requireAddresses(workspace, via.model.provider));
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

/** Everything that would make the planned requests fail, found before the first is sent. */
export async function sendingProblems(
  workspace: Workspace,
  demands: Demand[],
  units: Unit<Entry>[],
): Promise<Problem[]> {
  const problems = pageLimitProblems(units);
  for (const { via, entry } of demands)
    problems.push(...(await setupProblems(workspace, via, entry.declaredAt)));
  return problems;
}
