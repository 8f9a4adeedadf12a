import { join } from "node:path";
import { singles } from "../benchmark/combination.ts";
import { benchmarkFolder, type Project } from "../benchmark/project.ts";
import { setupOf } from "../run/recipes/setups.ts";
import { InputError, type Problem } from "../support/problems.ts";
import { readText } from "../support/text-file.ts";
import { listed } from "../support/words.ts";
import { ensureProject, requireBenchmarkName } from "./authoring/project-files.ts";
import { acceptDrafts, acceptIfSound, type Review, refuseOtherBenchmark } from "./generate/accept.ts";
import { languageName } from "./generate/languages.ts";
import { type Drafting, runPipeline } from "./generate/pipeline.ts";
import type { Order } from "./generate/progress.ts";
import { draftedBenchmarks } from "./generate/review.ts";
import { hasSheet, SHEET_FILE } from "./generate/sheet.ts";
import { readPictures, readTexts } from "./generate/sources.ts";
import { requireWhole } from "./numbers.ts";
import { modelForJob } from "./running/chores.ts";
import type { SpendingOptions } from "./running/spend.ts";
import { type ProjectOptions, projectAround, Workspace } from "./workspace.ts";

export {
  type DraftDecision,
  type DraftedQuestion,
  decideQuestion,
  draftedQuestions,
} from "./generate/review.ts";

export interface GenerateOptions extends SpendingOptions, ProjectOptions {
  /** The benchmark to make. Default: the only one with a sheet of drafts, or "questions". */
  name?: string;
  /** Files or folders. Without them nothing is drafted, and the sheet's decisions are applied. */
  texts?: string[];
  pictures?: string[];
  /** As `provider/name`. Default: the project's first model, or else one that there is a key for. */
  model?: string;
  /** How many questions to draft, before any are dropped. Default: 20. */
  count?: number;
  /** Codes. Questions are drafted in the first and translated into the others. Default: en. */
  languages?: string[];
  /** A text file with your rules and example questions. */
  guidelines?: string;
  category?: string;
  /** Only apply the sheet's decisions. */
  accept?: boolean;
}

export interface GenerateResult {
  name: string;
  sheet: string;
  /** Null if only decisions were applied. */
  drafting: Drafting | null;
  /** Null for a dry run, and if drafting found faults in the sheet. */
  review: Review | null;
  warnings: Problem[];
}

const DEFAULT_COUNT = 20;
const MOST_QUESTIONS = 5000;

function nameIn(project: Project, typed: string | undefined): string {
  if (typed !== undefined) {
    requireBenchmarkName(typed);
    return typed;
  }
  const names = draftedBenchmarks(project);
  if (names.length > 1)
    throw new InputError(`Name the benchmark. There are drafts for: ${listed(names, 20)}.`);
  return names[0] ?? "questions";
}

async function orderOf(workspace: Workspace, options: GenerateOptions, warnings: Problem[]): Promise<Order> {
  const { texts, pictures, model, count = DEFAULT_COUNT, guidelines, category = "" } = options;
  if (!texts || !pictures)
    throw new InputError("Drafting needs both --texts and --pictures. They may be one folder.");
  requireWhole("The count", count, 1, MOST_QUESTIONS);
  const [language = "en", ...translations] = new Set(options.languages?.map((code) => code.toLowerCase()));
  for (const code of translations) languageName(code);
  const brief = {
    language: languageName(language),
    guidelines: guidelines && readText(guidelines).replace(/\r\n?/g, "\n"),
  };
  const declared = singles(workspace.project.config.models).find((one) =>
    model === undefined ? !one.ocr && workspace.models(one.model).kind === "chat" : one.id === model,
  );
  const named = declared ?? (model === undefined ? undefined : { model });
  const via = setupOf(workspace.models, modelForJob(workspace, named, "-m"));
  if (via.model.kind !== "chat")
    throw new InputError(`${via.model.id} only reads pages. Name a language model with -m.`);
  return {
    via,
    brief,
    count,
    language,
    translations,
    category,
    sections: await readTexts(workspace, texts, warnings),
    pictures: await readPictures(workspace, pictures, warnings),
  };
}

/** Drafts picture questions into a sheet for an expert, and makes a benchmark of the rows that are accepted there. */
export async function generate(options: GenerateOptions = {}): Promise<GenerateResult> {
  const { project: start = process.cwd(), texts, pictures, accept, dryRun } = options;
  return new Workspace(projectAround(start)).use(async (workspace) => {
    const name = nameIn(workspace.project, options.name);
    const folder = benchmarkFolder(workspace.project, name);
    const sheet = join(folder, SHEET_FILE);
    const warnings: Problem[] = [];
    refuseOtherBenchmark(folder);
    let drafting: Drafting | null = null;
    if (!accept && (texts || pictures)) {
      const order = await orderOf(workspace, options, warnings);
      if (!dryRun) {
        ensureProject(start);
        workspace.openForSpending();
      }
      drafting = await runPipeline(workspace, { name, folder, order }, options, warnings);
    } else if (!hasSheet(folder)) {
      throw new InputError("there are no drafts yet. Make some with --texts FOLDER --pictures FOLDER.", {
        file: sheet,
      });
    }
    const review = dryRun ? null : await (drafting ? acceptIfSound : acceptDrafts)(name, folder, warnings);
    return { name, sheet, drafting, review, warnings };
  });
}
