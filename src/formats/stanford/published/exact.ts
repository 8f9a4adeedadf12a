import type { Json } from "../../../support/json.ts";
import { trim } from "../../rise/published/primitives.ts";
import { pandasInstant } from "./pandas-date.ts";

type Rule = (answer: string, truth: string) => boolean;

const sameText: Rule = (answer, truth) => trim(answer).toLowerCase() === trim(truth).toLowerCase();

const sameName: Rule = (answer, truth) => {
  const [open, close] = [answer.indexOf("("), answer.lastIndexOf(")")];
  const name =
    open !== -1 && close > open ? answer.slice(0, open).trimEnd() + answer.slice(close + 1) : answer;
  return name.replaceAll("-", " ") === truth.replaceAll("-", " ");
};

const sameInstant: Rule = (answer, truth) => {
  const instant = pandasInstant(answer);
  return instant !== undefined && instant === pandasInstant(truth);
};

const RULES = new Map<string, Rule>([
  ["newspaper_name", sameName],
  ["newspaper_date", sameInstant],
  ["day_of_week", sameText],
  ["tv_guide_date", sameInstant],
  ["first_program", sameText],
  ["first_channel", sameText],
]);

export const hasExactRule = (benchmark: string): boolean => RULES.has(benchmark);

/** 0 or 1. An answer that is not text, on which Stanford's script stops, is 0. */
export function exactAccuracy(benchmark: string, answer: Json, truth: Json): number {
  const isText = typeof answer === "string" && typeof truth === "string";
  return Number(isText && RULES.get(benchmark)?.(answer, truth) === true);
}
