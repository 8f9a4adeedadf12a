import { asUnits, commonSubsequenceLength, editDistance } from "../../../fields/text/distance.ts";
import { groupBy, sum } from "../../../support/collections.ts";
import type { Json } from "../../../support/json.ts";
import { round, share } from "../../rise/published/primitives.ts";
import type { GradedField } from "../inputs.ts";

type Metric = (answer: string[], truth: string[]) => number;

/** A list is compared as its printed form, so that a right null earns nothing against `[]`. */
function textOf(value: Json): string {
  const text = typeof value === "object" && value !== null ? JSON.stringify(value) : String(value ?? "");
  return text.toLowerCase().trim().replace(/\s+/g, " ");
}

const isAbsent = (text: string): boolean => ["", "[]", "null", "none", "n/a"].includes(text);
const f1 = (precision: number, recall: number): number => share(2 * precision * recall, precision + recall);
const distinct = (members: string[]): string[] => [...new Set(members)];

function inBoth(answer: string[], truth: string[]): number {
  const given = groupBy(answer, String);
  return sum(
    [...groupBy(truth, String)].map(([one, all]) => Math.min(all.length, given.get(one)?.length ?? 0)),
  );
}

const bagF1: Metric = (answer, truth) => (2 * inBoth(answer, truth)) / (answer.length + truth.length);
const setF1: Metric = (answer, truth) => bagF1(distinct(answer), distinct(truth));

const overlap: Metric = (answer, truth) =>
  inBoth(distinct(answer), distinct(truth)) / distinct([...answer, ...truth]).length;

const levenshtein: Metric = (answer, truth) =>
  1 - editDistance(answer.join(""), truth.join("")) / Math.max(answer.length, truth.length);

const sequence: Metric = (answer, truth) =>
  commonSubsequenceLength(...asUnits(answer, truth)) / Math.max(answer.length, truth.length);

const inclusion: Metric = (answer, truth) => {
  const [given, wanted] = [distinct(answer), distinct(truth)];
  const holding = given.filter((one) => wanted.some((part) => one.includes(part)));
  const found = wanted.filter((part) => given.some((one) => one.includes(part)));
  return f1(holding.length / given.length, found.length / wanted.length);
};

function bestOf(metrics: Metric[], answer: string[], truth: string[]): number {
  if (answer.length === 0 || truth.length === 0) return Number(answer.length === truth.length);
  return round(Math.max(...metrics.map((metric) => metric(answer, truth))), 4);
}

export function gradedField(type: GradedField["type"], answer: Json, truth: Json): number {
  if (type === "list") {
    const members = (value: Json): string[] => [value].flat().map(textOf).filter(Boolean);
    return bestOf([setF1, sequence, inclusion], members(answer), members(truth));
  }
  const [given, wanted] = [textOf(answer), textOf(truth)];
  if (type === "raw_string") {
    const words = (text: string): string[] => text.split(" ").filter(Boolean);
    return bestOf([overlap], words(given), words(wanted));
  }
  return isAbsent(given) === isAbsent(wanted) ? bestOf([levenshtein, bagF1], [...given], [...wanted]) : 0;
}

/** The weighted mean, except that `all_times_1` takes the better of its two spellings of the hours. */
export function gradedScore(benchmark: string, fields: { score: number; weight: number }[]): number {
  if (benchmark === "all_times_1") return Math.max(...fields.map(({ score }) => score));
  const weights = sum(fields.map(({ weight }) => weight));
  return round(share(sum(fields.map(({ score, weight }) => score * weight)), weights), 4);
}
