import { InputError } from "../support/problems.ts";

/** Margins and minimum scores are on the scale of scores, which is easily mistaken for percent. */
export function requireScore(name: string, value: number | undefined): void {
  if (value === undefined || (value >= 0 && value <= 1)) return;
  const hint = value > 1 && value <= 100 ? ` For ${value}%, write ${value / 100}.` : "";
  throw new InputError(`${name} must lie between 0 and 1, as scores do.${hint}`);
}

/** The command line checks its numbers as it parses them; a library's caller may pass anything. */
export function requireWhole(name: string, value: number | undefined, least = 1, most = Infinity): void {
  if (value === undefined || (Number.isInteger(value) && value >= least && value <= most)) return;
  const range = most === Infinity ? `, ${least} or more` : ` from ${least} to ${most}`;
  throw new InputError(`${name} must be a whole number${range}.`);
}
