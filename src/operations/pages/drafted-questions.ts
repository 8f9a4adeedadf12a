import type { Page } from "../../benchmark/item.ts";
import { isImage } from "../../run/request.ts";
import { collecting, describeProblem } from "../../support/problems.ts";
import { type DraftedQuestion, decideQuestion, draftedQuestions } from "../generate/review.ts";
import type { Workspace } from "../workspace.ts";
import { type ScanAddress, shownPages } from "./item.ts";
import type { DraftedPage, QuestionDecided, QuestionDecision } from "./page-data.ts";

async function pictureOf(
  { guard, media }: Workspace,
  question: DraftedQuestion | undefined,
): Promise<Page[]> {
  const path = question?.picture;
  if (!path) return [];
  const files = await collecting([], async () => {
    guard.admit(path, { file: path });
    return media.inspect([path]);
  });
  return (files ?? []).flatMap((file) => ("hash" in file ? [{ file, index: 0 }] : [])).filter(isImage);
}

/** By the row of the sheet that names it: never by path. */
export async function draftedPicture(workspace: Workspace, version: string): Promise<Page | undefined> {
  const all = await draftedQuestions({ project: workspace.project.root });
  const [page] = await pictureOf(
    workspace,
    all.find((one) => one.version === version),
  );
  return page;
}

/** The next undecided question after `skipped` of them. Translations of a rejected one need no decision. */
export async function draftedPage(
  workspace: Workspace,
  skipped: number,
  addressFor: (version: string) => ScanAddress,
): Promise<DraftedPage> {
  const all = await draftedQuestions({ project: workspace.project.root });
  const nameOf = ({ benchmark, id }: DraftedQuestion): string => JSON.stringify([benchmark, id]);
  const originals = new Map(all.filter(({ kind }) => kind === "original").map((one) => [nameOf(one), one]));
  const waiting = all.filter(
    (one) => one.decision === "undecided" && originals.get(nameOf(one))?.decision !== "reject",
  );
  const next = waiting[skipped];
  if (!next) return { waiting: waiting.length };
  const pages = await shownPages(workspace, await pictureOf(workspace, next), addressFor(next.version));
  const original = next.kind === "original" ? undefined : originals.get(nameOf(next));
  return {
    waiting: waiting.length,
    next: {
      question: { ...next, picture: null },
      pages,
      original: original && { question: original.question, options: original.options },
    },
  };
}

export async function decideDrafted(project: string, decision: QuestionDecision): Promise<QuestionDecided> {
  const { before, after, warnings } = await decideQuestion({ ...decision, project });
  const { benchmark, question, options, answer, explanation } = before;
  const changes = decision.changes && { question, options, answer, explanation };
  return {
    undo: { benchmark, version: after.version, decision: before.decision, changes },
    warnings: warnings.map(describeProblem),
  };
}
