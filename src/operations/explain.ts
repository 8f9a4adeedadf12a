import { basename } from "node:path";
import type { Reading } from "../answers/read-reply.ts";
import type { Item } from "../benchmark/item.ts";
import type { Board } from "../run/board.ts";
import type { FieldScore } from "../scoring/item-score.ts";
import { InputError, type Problem } from "../support/problems.ts";
import { didYouMean, listed } from "../support/words.ts";
import { loadBoards, type Selection } from "./boards.ts";
import { type AlignedCell, cellShower } from "./pages/cells.ts";
import { attemptsOf } from "./results/attempts.ts";
import { scorerOf } from "./results/default-scoring.ts";
import { scoreAttempts } from "./results/scored-entry.ts";
import { type ScoringOptions, scoringFor } from "./results/scoring.ts";
import { type Workspace, withWorkspace } from "./workspace.ts";

export interface ExplainOptions extends Pick<Selection, "project" | "models">, ScoringOptions {
  benchmark: string;
  /** An item's id, or the name of one of its files. */
  item: string;
}

export interface ExplainedAnswer {
  contender: string;
  repeat: number;
  state: Reading["outcome"] | "failed" | "pending";
  score: number | null;
  /** The further figures of ANLS*, or of a published or own scorer. */
  metrics?: Record<string, number>;
  /** Fields and cells are always compared as they are declared. */
  fields: Record<string, FieldScore & { weight: number }>;
  cells: (AlignedCell & { similarity: number })[];
  repairs: string[];
  /** The raw reply, or why there was none. */
  reply: string;
}

export interface ItemExplanation {
  name: string;
  item: string;
  /** What gives the item's score: `score` is the weighted mean of its fields. */
  rule: Board["benchmark"]["config"]["metric"] | "scorer" | "published";
  /** Best first. */
  answers: ExplainedAnswer[];
}

export interface ExplainResult {
  /** More than one where variants differ in fields or items. */
  benchmarks: ItemExplanation[];
  warnings: Problem[];
}

function itemNamed(boards: Board[], typed: string, benchmark: string): string {
  const name = typed.normalize("NFC").replaceAll("\\", "/");
  const items = boards.flatMap((board) => [...board.benchmark.items, ...board.absent]);
  if (items.some(({ id }) => id === name)) return name;
  const idsWhere = (test: (item: Item) => boolean): string[] => [
    ...new Set(items.filter(test).map(({ id }) => id)),
  ];
  const isFile = (file: string): boolean => `/${name}`.endsWith(`/${file}`) || basename(file) === name;
  const [found, ...others] = idsWhere(({ id, names }) => basename(id) === name || names.some(isFile));
  if (found !== undefined && others.length === 0) return found;
  if (found !== undefined)
    throw new InputError(`"${typed}" fits several items. Name one of ${listed([found, ...others])}.`);
  const ids = idsWhere(() => true);
  throw new InputError(
    `There is no item "${typed}" in ${benchmark}.${didYouMean(name, ids) || ` There are: ${listed(ids)}.`}`,
  );
}

async function answersTo(
  workspace: Workspace,
  board: Board,
  item: Item,
  options: ScoringOptions,
): Promise<ExplainedAnswer[]> {
  const scoring = await scoringFor(workspace, board, options);
  const [alone, scorer, show] = [{ ...board, items: [item] }, scorerOf(board), cellShower()];
  const ledger = workspace.store.ledger();
  const answers: ExplainedAnswer[] = [];
  for (const entry of board.entries) {
    const { attempts } = await scoreAttempts(alone, entry, attemptsOf(alone, entry, ledger), scoring);
    for (const { repeat, outcome, reading, score } of attempts) {
      const { state, result, failure } = outcome;
      if (state === "open") continue;
      const values = state === "answered" ? reading?.values : undefined;
      const fields = Object.entries(values ? scorer.score(item, values).fields : {});
      const cells = values ? scorer.explain(item, values) : [];
      answers.push({
        contender: entry.id,
        repeat,
        state: state === "answered" ? (reading?.outcome ?? "unparseable") : state,
        score: score?.score ?? null,
        metrics: score?.metrics,
        fields: Object.fromEntries(
          fields.map(([name, field]) => [name, { ...field, weight: board.fields[name]?.weight ?? 1 }]),
        ),
        cells: cells.map((cell) => ({ ...show(cell), similarity: cell.similarity })),
        repairs: reading?.repairs ?? [],
        reply: result?.text ?? failure?.text ?? "",
      });
    }
  }
  return answers.sort((a, b) => (b.score ?? -1) - (a.score ?? -1));
}

/** How the stored answers to one item were scored, cell by cell. Sends nothing. */
export function explain(options: ExplainOptions): Promise<ExplainResult> {
  return withWorkspace(options, async (workspace) => {
    const { benchmark, models } = options;
    const { boards, problems } = await loadBoards(workspace, { benchmarks: [benchmark], models });
    const id = itemNamed(boards, options.item, benchmark);
    const benchmarks: ItemExplanation[] = [];
    for (const board of boards) {
      const item = board.items.find((one) => one.id === id);
      if (!item) continue;
      const { scorer, metric } = board.benchmark.config;
      const rule = options.scoring === "published" ? "published" : scorer ? "scorer" : metric;
      benchmarks.push({
        name: board.name,
        item: id,
        rule,
        answers: await answersTo(workspace, board, item, options),
      });
    }
    if (benchmarks.length === 0)
      throw new InputError(`${id} is not scored: it has no truth yet, or a "where" leaves it out.`);
    const answered = benchmarks.filter(({ answers }) => answers.length > 0);
    return { benchmarks: answered.length > 0 ? answered : benchmarks.slice(0, 1), warnings: problems };
  });
}
