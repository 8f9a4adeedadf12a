import type { Ledger } from "../../answers/answer.ts";
import { dismissedIn } from "../../benchmark/truth/dismissals.ts";
import type { Board } from "../../run/board.ts";
import { groupBy } from "../../support/collections.ts";
import { findingsOn } from "./findings.ts";
import { habitsIn } from "./habits.ts";
import { mostSuspiciousFirst, type Suspect, suspectsOf } from "./suspects.ts";

/** From this share of its cells, a column is reported even if its differences have nothing in common. */
const DISPUTED_SHARE = 0.25;
const FEWEST_DISPUTED = 5;

/** A column in which the models and the truth keep differing. */
export interface SystematicField {
  field: string;
  /** Its cells that the models agree against, and all that were checked. */
  disputed: number;
  checked: number;
  /** Differences that recur, the most frequent first. Their cells are not among the audit's suspects. */
  patterns: { description: string; cases: number; cells: Suspect[] }[];
}

export interface BoardAudit {
  /** The distinct models that were heard, and the number of their families. */
  models: string[];
  families: number;
  /** How many items at least two of them answered. */
  items: number;
  /** Most suspicious first. */
  suspects: Suspect[];
  systematic: SystematicField[];
  /** How many more have been dismissed. */
  dismissed: number;
}

/** Audits the truth of boards that share their fields. */
export function auditBoards(boards: [Board, ...Board[]], ledger: Ledger): BoardAudit {
  const found = findingsOn(boards, ledger);
  const all = [...found.byItem].flatMap(([item, findings]) => findings.map((finding) => ({ item, finding })));
  const itemOf = new Map(all.map(({ item, finding }) => [finding, item]));
  const turnedDown = dismissedIn(boards[0].benchmark.folder);
  let dismissed = 0;
  const suspectsIn = (findings: (typeof all)[number]["finding"][]): Suspect[] => {
    const suspects = [...groupBy(findings, (finding) => itemOf.get(finding))].flatMap(([item, own]) =>
      item ? suspectsOf(item, own) : [],
    );
    const left = suspects.filter(({ id }) => !turnedDown.has(id));
    dismissed += suspects.length - left.length;
    return mostSuspiciousFirst(left);
  };

  const habits = habitsIn(found).sort((a, b) => b.findings.length - a.findings.length);
  const habitual = new Set(habits.flatMap(({ findings }) => findings));
  const columns = groupBy(all, ({ finding }) => finding.dispute.column);
  const systematic = [...columns].flatMap(([column, cases]): SystematicField[] => {
    const places = cases.map(({ item, finding: { dispute } }) => JSON.stringify([item.id, dispute.path]));
    const disputed = new Set(places).size;
    const checked = Math.max(disputed, found.record.cellsIn(column));
    const patterns = habits
      .filter((habit) => habit.column === column)
      .map(({ description, findings }) => ({
        description,
        cases: findings.length,
        cells: suspectsIn(findings),
      }));
    const isWidespread = disputed >= Math.max(FEWEST_DISPUTED, DISPUTED_SHARE * checked);
    return patterns.length > 0 || isWidespread
      ? [{ field: column.replace(/\[\]$/, ""), disputed, checked, patterns }]
      : [];
  });
  const suspects = suspectsIn([...itemOf.keys()].filter((finding) => !habitual.has(finding)));
  return {
    models: [...new Set(found.witnesses.map(({ model }) => model))].sort(),
    families: new Set(found.witnesses.map(({ family }) => family)).size,
    items: found.items,
    suspects,
    systematic: systematic.sort((a, b) => b.disputed / b.checked - a.disputed / a.checked),
    dismissed,
  };
}
