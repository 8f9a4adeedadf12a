import { declareBenchmark, loadBenchmark } from "../benchmark/benchmark.ts";
import { approvedScorer } from "../benchmark/own-scorer.ts";
import { benchmarkNames, loadProject } from "../benchmark/project.ts";
import { tasksOf } from "../benchmark/task.ts";
import { approve, createGuard, describePermission, type Permission } from "../benchmark/trust.ts";
import { collecting, error, InputError } from "../support/problems.ts";
import { databaseOf, URI_VARIABLE } from "./mongodb/connect.ts";
import { type Destination, destinationsOf } from "./running/addresses.ts";
import { type ProjectOptions, Workspace } from "./workspace.ts";

export interface TrustOptions extends ProjectOptions {
  /** Shown what the project asks for. Without it, all of that is approved. */
  confirm?: (requests: string[]) => Promise<boolean>;
}

export interface TrustResult {
  project: string;
  /** What is newly approved. */
  approved: (Permission & { description: string })[];
  /** Which variable goes to which of the project's own addresses, whether or not that needs approval. */
  keys: { variable: string; address: string }[];
}

/** Approves a project's scorers, endpoints and outside paths, in the user's own configuration. */
export async function trust({
  project: start = process.cwd(),
  confirm,
}: TrustOptions = {}): Promise<TrustResult> {
  const project = loadProject(start);
  const missing: Permission[] = [];
  const workspace = new Workspace(
    project,
    createGuard(project.root, (permission) => missing.push(permission)),
  );
  await workspace.use(findPermissions);
  if (missing.length > 0) {
    if (confirm && !(await confirm(missing.map(describePermission))))
      throw new InputError("Nothing was approved.");
    await approve(project.root, missing);
  }
  return {
    project: project.root,
    approved: missing.map((one) => ({ ...one, description: describePermission(one) })),
    keys: allDestinations(workspace).flatMap(({ permission: { keys, target } }) =>
      keys ? [{ variable: keys, address: target }] : [],
    ),
  };
}

function allDestinations(workspace: Workspace): Destination[] {
  const providers = ["", ...Object.keys(workspace.project.config.endpoints)];
  const found = providers.flatMap((provider) => destinationsOf(workspace, provider));
  return [...new Map(found.map((one) => [describePermission(one.permission), one])).values()];
}

/** Goes through all that a run would ask the guard about, without opening a document or running a scorer. */
async function findPermissions(workspace: Workspace): Promise<void> {
  const { project, guard } = workspace;
  const { models, tests } = project.config;
  for (const { permission, place, approval } of allDestinations(workspace))
    if (approval !== "needless") guard.require(permission, place);
  if (project.ownVariables.includes(URI_VARIABLE)) await collecting([], () => databaseOf(workspace));
  for (const name of benchmarkNames(project)) {
    const declared = declareBenchmark(project, name, guard);
    approvedScorer(declared, project.root);
    const ownTests = Object.values(tests).filter(({ benchmark }) => benchmark === name);
    for (const overrides of [{}, ...models, ...ownTests])
      await collecting([], () => tasksOf(declared, overrides));
    await collecting([], () =>
      loadBenchmark(declared, async (paths) => paths.map(() => error("not opened"))),
    );
  }
}
