import { dismiss } from "../benchmark/truth/dismissals.ts";
import type { Board } from "../run/board.ts";
import { groupBy, sum } from "../support/collections.ts";
import { InputError, type Problem, warning } from "../support/problems.ts";
import { count, listed } from "../support/words.ts";
import { type Accepted, acceptSuspects, type Chosen } from "./auditing/accept.ts";
import { auditBoards, type BoardAudit } from "./auditing/audit-boards.ts";
import { mostSuspiciousFirst, type Suspect } from "./auditing/suspects.ts";
import { loadBoards, type Selection } from "./boards.ts";
import { withWorkspace } from "./workspace.ts";

export type { SystematicField } from "./auditing/audit-boards.ts";
export type { Suspect };

export interface AuditOptions extends Omit<Selection, "benchmarks"> {
  benchmark: string;
  /** The ids of suspects whose suggestion is to be written into the truth. */
  accept?: string[];
  /** The ids of suspects whose truth is right, and that are not to be listed again. */
  dismiss?: string[];
}

export interface Audit extends BoardAudit {
  benchmark: string;
  /** What this call has done. These are no longer among `suspects`. */
  accepted: Accepted[];
  nowDismissed: Suspect[];
  warnings: Problem[];
}

function choose(known: Map<string, Chosen>, ids: string[] = []): Chosen[] {
  const wanted = [...new Set(ids.map((id) => id.trim().toLowerCase()))];
  const unknown = wanted.filter((id) => !known.has(id));
  if (unknown.length === 0) return wanted.flatMap((id) => known.get(id) ?? []);
  throw new InputError(
    `There is no suspect ${listed(unknown)}, so nothing was changed. An id lapses when the truth or the suggestion changes. Run the audit again, with the same -m and --where as here.`,
  );
}

/** Truth cells that independent models agree against. Sends nothing, and changes only what is named. */
export function audit(options: AuditOptions): Promise<Audit> {
  return withWorkspace(options, async (workspace) => {
    const { benchmark } = options;
    const { boards, problems } = await loadBoards(workspace, { ...options, benchmarks: [benchmark] });
    const ledger = workspace.store.ledger();
    const known = new Map<string, Chosen>();
    const audits = [...groupBy(boards, ({ fields }) => JSON.stringify(fields)).values()].map((alike) => {
      const made = auditBoards(alike as [Board], ledger);
      const isNew = (suspect: Suspect): boolean =>
        !known.has(suspect.id) && known.set(suspect.id, { board: alike[0] as Board, suspect }).size > 0;
      for (const { patterns } of made.systematic)
        for (const one of patterns) one.cells = one.cells.filter(isNew);
      return { ...made, suspects: made.suspects.filter(isNew) };
    });
    const models = [...new Set(audits.flatMap((one) => one.models))];
    const items = Math.max(0, ...audits.map((one) => one.items));
    const families = Math.max(0, ...audits.map((one) => one.families));
    if (items === 0) {
      throw new InputError(
        `An audit needs the answers of two different models to the same items, and "${benchmark}" has those of ${count(models.length, "model")}. Prompts, repeats and votes of one model count once. Run more, best from three makers.`,
      );
    }
    if (families === 1)
      problems.push(
        warning("These models are of one family and share mistakes. Add one from another maker."),
      );

    const [accepting, dismissing] = [choose(known, options.accept), choose(known, options.dismiss)];
    const both = accepting.find((one) => dismissing.includes(one));
    if (both) throw new InputError(`${both.suspect.id} cannot be both accepted and dismissed. Choose one.`);
    const accepted = await acceptSuspects(accepting);
    for (const { board, suspect } of dismissing) dismiss(board.benchmark.folder, suspect);
    const settled = new Set([...accepting, ...dismissing].map(({ suspect }) => suspect));
    return {
      benchmark,
      models,
      families,
      items,
      suspects: mostSuspiciousFirst(audits.flatMap((one) => one.suspects).filter((one) => !settled.has(one))),
      systematic: audits.flatMap((one) => one.systematic),
      dismissed: sum(audits.map((one) => one.dismissed)) + dismissing.length,
      accepted,
      nowDismissed: dismissing.map(({ suspect }) => suspect),
      warnings: problems,
    };
  });
}
