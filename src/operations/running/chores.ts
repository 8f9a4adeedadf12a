import type { Ledger } from "../../answers/answer.ts";
import type { Reader } from "../../benchmark/contender.ts";
import type { Item } from "../../benchmark/item.ts";
import { providersWithKeys } from "../../models/catalogue.ts";
import { loadPrices } from "../../models/prices.ts";
import { estimateRun, type RunEstimate } from "../../run/estimate.ts";
import { type Asker, type Demand, makePlan, type Unit } from "../../run/plan.ts";
import type { Outcome } from "../../run/recipes/recipe.ts";
import type { Setup } from "../../run/request.ts";
import { groupBy } from "../../support/collections.ts";
import { InputError, type Problem, warning } from "../../support/problems.ts";
import { count } from "../../support/words.ts";
import type { Workspace } from "../workspace.ts";
import { approveSpending } from "./approval.ts";
import { announce, setupProblems } from "./readiness.ts";
import { createSpender, requireLimits, type Spending, type SpendingOptions } from "./spend.ts";

/** One piece of a job that has no benchmark: where it stands, going by the stored answers. */
export interface Chore {
  id: string;
  outcome(ledger: Ledger): Outcome;
}

/** Chores of one kind, whose replies are about `replyTokens` long. */
export interface Stage {
  name: string;
  replyTokens: number;
  chores: Chore[];
}

export interface JobSpending extends Spending {
  model: string;
  estimate: RunEstimate;
}

export interface ChoreRun {
  /** Asks what the stage lacks, unless this is a dry run or the work has been stopped. */
  work(stage: Stage): Promise<void>;
  spending(): JobSpending;
}

const MOST_FAILURES_SHOWN = 5;
/** Azure's models go by the names of the user's deployments, which mostly are the models' own. */
const AZURE_DEFAULT = "azure/gpt-4.1";
/** Under a budget so many chores are begun at a time, so that a stop leaves finished ones. */
const CHORES_AT_A_TIME = 32;

/** The model that is named, else one that the user has a key for. */
export function modelForJob(workspace: Workspace, named: Reader | undefined, flag: string): Reader {
  if (named) return named;
  const [found] = providersWithKeys(workspace.access).flatMap(({ provider, suggested }) =>
    provider === "azure" ? [AZURE_DEFAULT] : suggested,
  );
  if (found) return { model: found };
  throw new InputError(
    `This needs a model. Set a key such as OPENAI_API_KEY, or name one with ${flag} provider/name.`,
  );
}

function unitsOf(job: string, via: Setup, { name, chores }: Stage): Unit[] {
  const items = new Map(chores.map((chore): [Item, Chore] => [itemOf(chore), chore]));
  const entry: Asker = {
    id: name,
    benchmark: { name: job },
    repeats: 1,
    declaredAt: {},
    contender: undefined,
    recipe: {
      setups: [via],
      own: [via.key],
      outcomes(item, _repeats, ledger) {
        const chore = items.get(item);
        return chore ? [chore.outcome(ledger)] : [];
      },
    },
  };
  // One position for all: pacing keeps contenders abreast, and there are none here.
  return [...items.keys()].map((item) => ({ entry, item, position: 0 }));
}

const itemOf = ({ id }: Chore): Item => ({ id, document: id, pages: [], names: [] });

/** Estimates what `foreseen` lacks and has it approved. Unless this is a dry run, the store must be open for spending. */
export async function startChores(
  workspace: Workspace,
  { name, via, foreseen }: { name: string; via: Setup; foreseen: Stage[] },
  options: SpendingOptions,
): Promise<ChoreRun> {
  requireLimits(options);
  const { dryRun, budget } = options;
  const { store, media, project } = workspace;
  const ledger = store.ledger();
  const { demands, requests } = makePlan(
    foreseen.flatMap((stage) => unitsOf(name, via, stage)),
    ledger,
  );
  const prices = loadPrices(project.config.prices);
  const replyTokens = ({ entry }: Demand): number =>
    foreseen.find((stage) => stage.name === entry.id)?.replyTokens ?? 0;
  const estimate = estimateRun(demands, { media, prices, replyTokens });
  announce({ estimate }, requests > 0 ? await setupProblems(workspace, via, {}) : [], options);
  const isApproved = !dryRun && (await approveSpending(estimate, options));
  const spender = createSpender(
    workspace,
    { prices, estimate, ledger, isApproved, demands, save: (record) => store.add([record]) },
    options,
  );
  const isOver = (): boolean => {
    const { stoppedBy, stoppedModels } = spender.summary();
    return dryRun === true || stoppedBy !== null || stoppedModels.length > 0;
  };
  return {
    async work(stage) {
      const { units } = makePlan(unitsOf(name, via, stage), ledger);
      const size = budget === undefined ? units.length : Math.max(CHORES_AT_A_TIME, units.length >> 3);
      while (units.length > 0 && !isOver()) await spender.work(units.splice(0, size));
    },
    spending: () => ({ model: via.model.id, estimate, ...spender.summary() }),
  };
}

/** Why chores failed, each reason once. */
export function failuresOf(chores: Chore[], ledger: Ledger): Problem[] {
  const failed = chores.flatMap(({ id, outcome }) => {
    const { failure } = outcome(ledger);
    return failure ? [{ id, reason: failure.text }] : [];
  });
  return [...groupBy(failed, ({ reason }) => reason)]
    .slice(0, MOST_FAILURES_SHOWN)
    .map(([reason, same]) =>
      warning(`${count(same.length, "request")} failed, first for ${same[0]?.id}: ${reason}`),
    );
}
