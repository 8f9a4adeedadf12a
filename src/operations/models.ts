import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { writtenIn } from "../benchmark/combination.ts";
import { findProjectRoot, loadProject, looseProject } from "../benchmark/project.ts";
import { accountFor, builtInProvider, providersWithKeys } from "../models/catalogue.ts";
import { listModels } from "../models/listing.ts";
import type { Model } from "../models/model.ts";
import { loadPrices, type Prices } from "../models/prices.ts";
import { compareTexts } from "../support/collections.ts";
import { collecting, type Problem } from "../support/problems.ts";
import { requireAddresses } from "./running/addresses.ts";
import { type ProjectOptions, Workspace } from "./workspace.ts";

const PATIENCE_MS = 30_000;

export interface ModelsOptions extends ProjectOptions {
  /** Default: those with a key, the project's endpoints, and those that it names. */
  providers?: string[];
}

export interface AvailableModel {
  id: string;
  /** Null where that is not known. */
  vision: boolean | null;
  /** USD per million tokens, or per page. Null where unknown. */
  price: { input?: number; output?: number; page?: number } | null;
  retires: string | null;
  configured: boolean;
  /** It was not there when the list was last fetched in this project. */
  new: boolean;
}

export interface ProviderModels {
  provider: string;
  models: AvailableModel[];
  /** Models that the project names, and the provider does not list. */
  gone: string[];
  /** Why there is no list. */
  error: string | null;
}

/** Asks each provider which models the user's key can reach. Costs nothing, and needs no project. */
export async function models({
  project: start = process.cwd(),
  providers = [],
}: ModelsOptions = {}): Promise<{ providers: ProviderModels[] }> {
  const isInProject = findProjectRoot(start) !== undefined;
  return new Workspace(isInProject ? loadProject(start) : looseProject(start)).use(async (workspace) => {
    // A mistyped name is bad input, and not a provider that failed to answer.
    for (const name of providers) accountFor(name, workspace.access);
    const configured = await configuredModels(workspace);
    const usual = [
      ...providersWithKeys(workspace.access).map(({ provider }) => provider),
      ...Object.keys(workspace.project.config.endpoints),
      ...configured.map(({ provider }) => provider),
    ];
    const names = new Set(
      (providers.length > 0 ? providers : usual).map((name) => builtInProvider(name)?.id ?? name),
    );
    const prices = loadPrices(workspace.project.config.prices);
    const memory = join(workspace.stateFolder, "cache", "models.json");
    const seen = lastSeen(memory);
    const lists = await Promise.all(
      [...names].map((name) => modelsOf(workspace, name, configured, prices, seen.get(name))),
    );
    for (const { provider, models: found, error } of lists)
      if (!error)
        seen.set(
          provider,
          found.map(({ id }) => id),
        );
    if (isInProject) remember(memory, seen);
    return { providers: lists };
  });
}

async function configuredModels(workspace: Workspace): Promise<Model[]> {
  const { models: contenders, tests, judge } = workspace.project.config;
  const inUse = [...contenders.flatMap(writtenIn), ...Object.values(tests).filter(({ retired }) => !retired)];
  const found = new Set<Model>();
  for (const reader of [...inUse, ...inUse.map(({ ocr }) => ocr), judge]) {
    const model = reader && (await collecting([], () => workspace.models(reader.model)));
    if (model?.kind === "chat") found.add(model);
  }
  return [...found];
}

async function modelsOf(
  workspace: Workspace,
  provider: string,
  configured: Model[],
  prices: Prices,
  seen: string[] | undefined,
): Promise<ProviderModels> {
  const problems: Problem[] = [];
  const listed = await collecting(problems, () => {
    requireAddresses(workspace, provider);
    return listModels(provider, workspace.access, AbortSignal.timeout(PATIENCE_MS));
  });
  if (!Array.isArray(listed))
    return { provider, models: [], gone: [], error: listed?.failure.message ?? problems[0]?.message ?? null };
  const own = configured.filter((model) => model.provider === provider);
  // Providers list dated snapshots and tags, and also answer to the name without them.
  const standsFor = (listedName: string, { name }: Model): boolean =>
    [listedName, listedName.replace(/(-\d{4}-?\d\d-?\d\d|:latest)$/, "")].includes(
      name.replace(/^models\/|:(nitro|floor)$/g, ""),
    ) || listedName === name;
  const available: AvailableModel[] = [];
  for (const { id: name, vision, retires = null } of listed) {
    const id = `${provider}/${name}`;
    const model = await collecting([], () => workspace.models(id));
    const isConfigured = own.some((other) => standsFor(name, other));
    available.push({
      id,
      vision,
      price: model ? priceOf(model, prices) : null,
      retires,
      configured: isConfigured,
      new: seen?.includes(id) === false,
    });
  }
  const unlisted = own.filter((model) => !listed.some(({ id }) => standsFor(id, model)));
  const gone = builtInProvider(provider)?.listing.isPartial ? [] : unlisted.map(({ id }) => id);
  return { provider, models: available.sort((a, b) => compareTexts(a.id, b.id)), gone, error: null };
}

function priceOf(model: Model, prices: Prices): AvailableModel["price"] {
  const { rate } = prices.costOf(model, { inputTokens: 1, outputTokens: 1, pages: 1 }, { at: new Date() });
  const figure = (name: string): number | undefined =>
    typeof rate?.[name] === "number" ? rate[name] : undefined;
  return rate ? { input: figure("input"), output: figure("output"), page: figure("page") } : null;
}

function lastSeen(file: string): Map<string, string[]> {
  try {
    return new Map(JSON.parse(readFileSync(file, "utf8")));
  } catch {
    return new Map();
  }
}

function remember(file: string, seen: Map<string, string[]>): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, JSON.stringify([...seen]));
  } catch {
    // Without it, no model is marked as new.
  }
}
