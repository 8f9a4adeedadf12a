import { posix } from "node:path";
import { builtInProvider, resolveModel } from "../../../models/catalogue.ts";
import { groupBy } from "../../../support/collections.ts";
import type { RiseBenchmark } from "../checkout/checkout.ts";
import { providerAndName, type RiseTest } from "../checkout/tests-table.ts";

/** An entry under `tests:` in foliobench.yaml. */
export interface TestEntry {
  benchmark: string;
  model: string;
  temperature?: number;
  system?: string;
  /** The name of a variant, or a file. */
  prompt?: string | { file: string };
  reply?: "json" | "text";
  where?: Record<string, boolean>;
  retired?: boolean;
}

/** What most of a benchmark's tests ask, and so what a plain run of it asks. */
export interface UsualSettings {
  system: string;
  promptFiles: string[];
  dataclass: string | undefined;
}

/** A prompt that few tests use would add a whole run to every plain one. */
const SHARE_FOR_A_VARIANT = 0.25;

function byUse<T>(tests: RiseTest[], settingOf: (test: RiseTest) => T): [T, RiseTest[]][] {
  return [...groupBy(tests, settingOf)].sort(([, a], [, b]) => b.length - a.length);
}

export function usualSettings({ prompts }: RiseBenchmark, all: RiseTest[]): UsualSettings {
  const tests = all.some(({ retired }) => !retired) ? all.filter(({ retired }) => !retired) : all;
  const used = byUse(tests, (test) => test.promptFile).filter(([file]) => prompts.has(file));
  const common = used.filter(([, users]) => users.length >= SHARE_FOR_A_VARIANT * (used[0]?.[1].length ?? 0));
  const fallback = prompts.has("prompt.txt") ? ["prompt.txt"] : [...prompts.keys()].slice(0, 1);
  return {
    system: byUse(tests, (test) => test.system)[0]?.[0] ?? "",
    promptFiles: common.length > 0 ? common.map(([file]) => file).sort() : fallback,
    dataclass: byUse(all, (test) => test.dataclass).find(([name]) => name !== undefined)?.[0],
  };
}

export function variantName(promptFile: string): string {
  return posix.parse(promptFile).name;
}

function promptOf({ promptFile }: RiseTest, { promptFiles }: UsualSettings): TestEntry["prompt"] {
  if (!promptFiles.includes(promptFile)) return { file: `prompts/${promptFile}` };
  return promptFiles.length > 1 ? variantName(promptFile) : undefined;
}

function whereOf({ benchmark, rules }: RiseTest): TestEntry["where"] {
  if (benchmark !== "business_letters") return undefined;
  if (rules.skip_signatures === true) return { signed: false };
  return rules.skip_non_signatures === true ? { signed: true } : undefined;
}

/** Reasoning models refuse a temperature, though RISE's table gives every test one. */
function takesTemperature({ model, temperature }: RiseTest): boolean {
  if (!builtInProvider(providerAndName(model).provider)) return true;
  const resolved = resolveModel(model, { endpoints: {}, env: {} });
  return resolved.obstacles({ temperature }).length === resolved.obstacles({}).length;
}

export function testEntry(test: RiseTest, usual: UsualSettings): TestEntry {
  const { benchmark, model, temperature, system, dataclass, retired } = test;
  const [prompt, where] = [promptOf(test, usual), whereOf(test)];
  return {
    benchmark,
    model,
    ...(takesTemperature(test) && { temperature }),
    ...(system !== usual.system && { system }),
    ...(prompt && { prompt }),
    ...(dataclass === undefined && { reply: "text" }),
    ...(where && { where }),
    ...(retired && { retired }),
  };
}
