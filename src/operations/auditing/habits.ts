import { commonEnds } from "../../fields/text/distance.ts";
import { groupBy } from "../../support/collections.ts";
import type { Findings } from "./findings.ts";
import type { Finding } from "./weigh.ts";

/** A difference is a habit from this many cases, in more than one item. */
const FEWEST_CASES = 5;
/** Blanks and digits go wrong by accident too, so there a habit must also touch this share of a column. */
const LEAST_SHARE = 0.1;
const LONGEST_DIFFERENCE = 24;

/** One way in which the models keep differing from the truth in a column: a convention, not a slip. */
export interface Habit {
  column: string;
  description: string;
  findings: Finding[];
}

interface Difference {
  text: string;
  /** Whether slips, too, would often look like this. */
  isCommon: boolean;
}

/** The ways to describe a finding, the widest first. */
function describe({ dispute, suggested, suggestedKey }: Finding): Difference[] {
  const { truth, truthKey, kind, within, declared } = dispute;
  const common = (text: string): Difference[] => [{ text, isCommon: true }];
  if (kind === "row")
    return common(truthKey === "" ? "give entries that the truth lacks" : "lack entries of the truth");
  if (!within && truthKey === "") return common("give a value where the truth has none");
  if (!within && suggestedKey === "") {
    const named = { text: `give nothing for ${JSON.stringify(truth)}`, isCommon: false };
    return [...common("give nothing where the truth has a value"), named];
  }
  if (typeof truth === "object" || typeof suggested === "object") return [];
  const [a, b] = [String(truth), String(suggested)];
  if (["enum", "boolean", "choice"].includes(declared.type)) return common(`give "${b}" for "${a}"`);
  const [start, end] = commonEnds(a, b);
  const [dropped = "", added = ""] = [a, b].map((text) => text.slice(start, text.length - end).trim());
  if (dropped === added || Math.max(dropped.length, added.length) > LONGEST_DIFFERENCE) return [];
  const text = !added
    ? `leave out "${dropped}"`
    : dropped
      ? `write "${added}" for "${dropped}"`
      : `add "${added}"`;
  // Any letter or digit may be mistyped or dropped several times by chance.
  return [{ text, isCommon: /^(?:\d*|[a-z]{0,2})$/i.test(dropped + added) }];
}

export function habitsIn({ byItem, record }: Findings): Habit[] {
  const described = [...byItem].flatMap(([item, findings]) =>
    findings.flatMap((finding) => describe(finding).map((difference) => ({ item, finding, ...difference }))),
  );
  const groups = groupBy(described, ({ finding, text }) => `${finding.dispute.column}\n${text}`);
  const explained = new Set<Finding>();
  return [...groups.values()].flatMap((group) => {
    const cases = group.filter(({ finding }) => !explained.has(finding));
    const [first] = cases;
    if (!first || cases.every(({ item }) => item === first.item)) return [];
    const { column } = first.finding.dispute;
    const fewest = Math.max(FEWEST_CASES, first.isCommon ? LEAST_SHARE * record.cellsIn(column) : 0);
    if (cases.length < fewest) return [];
    const findings = cases.map(({ finding }) => finding);
    for (const finding of findings) explained.add(finding);
    return [{ column, description: `the models ${first.text}`, findings }];
  });
}
