import type { JSX } from "preact";
import type { SiteProps } from "../data/context.ts";
import { type Route, set } from "../data/route.ts";

interface ChoiceProps {
  label: string;
  route: Route;
  setting: keyof Route;
  /** Values, or values with their labels. The first is the default. */
  options: (string | [string, string])[];
  /** What is chosen where the address does not say. */
  fallback?: string;
}

/** A menu that changes one setting of the address. With nothing to choose from it is not shown. */
export function Choice({ label, route, setting, options, fallback = "" }: ChoiceProps): JSX.Element | null {
  if (options.length < 2) return null;
  const pairs = options.map((option) => (typeof option === "string" ? [option, option] : option));
  return (
    <label class="choice">
      <span>{label}</span>
      <select
        value={route[setting] || fallback}
        onChange={(event) => set({ [setting]: event.currentTarget.value })}
      >
        {pairs.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function ProviderChoice({ site: { providers }, route }: SiteProps): JSX.Element | null {
  if (providers.length < 2) return null;
  return <Choice label="Provider" route={route} setting="provider" options={[["", "All"], ...providers]} />;
}

export function ScoringChoice({ route }: Pick<SiteProps, "route">): JSX.Element {
  const options: [string, string][] = [
    ["", "Default"],
    ["published", "As published"],
  ];
  return <Choice label="Scoring" route={route} setting="scoring" options={options} />;
}

export function GroupChoice({ groups, route }: { groups: string[]; route: Route }): JSX.Element {
  const options = groups.map((group): [string, string] => [group, group.replace("=", ": ")]);
  return <Choice label="Group" route={route} setting="group" options={[["", "All items"], ...options]} />;
}

export function ShowChoice({ route }: Pick<SiteProps, "route">): JSX.Element {
  const options: [string, string][] = [
    ["", "All"],
    ["wrong", "Wrong"],
    ["failed", "Failed"],
    ["disputed", "Disputed"],
  ];
  return <Choice label="Show" route={route} setting="show" options={options} />;
}
