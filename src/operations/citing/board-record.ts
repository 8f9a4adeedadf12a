import { createHash } from "node:crypto";
import type { BenchmarkFile } from "../../benchmark/benchmark-file.ts";
import { type Combination, isCombination } from "../../benchmark/combination.ts";
import type { Page } from "../../benchmark/item.ts";
import type { Prompt } from "../../benchmark/prompt.ts";
import type { Where } from "../../benchmark/shared-declarations.ts";
import type { Task } from "../../benchmark/task.ts";
import { type ModelShare, modelShareOf } from "../../benchmark/truth/model-share.ts";
import type { Fields } from "../../fields/field.ts";
import { type Board, truthOf } from "../../run/board.ts";
import type { Entry } from "../../run/entry.ts";
import { withSortedKeys } from "../../run/request-key.ts";
import { compareTexts, obtain } from "../../support/collections.ts";
import { type RankedContender, type RankingOptions, rankBoard } from "../results/ranking.ts";
import type { Workspace } from "../workspace.ts";
import { type Asking, askingOf } from "./contender-record.ts";

const FIGURES = [
  "id",
  "model",
  "score",
  "low",
  "high",
  "items",
  "complete",
  "rank",
  "bestRank",
  "worstRank",
  "failed",
  "pending",
  "refused",
  "truncated",
  "unparseable",
  "costUsd",
] as const;

/** By language, where there are several. */
type Wording = string | Record<string, string>;

export interface PromptRecord extends Pick<Task, "reply"> {
  variant: string | null;
  system: Wording | null;
  prompt: Wording;
}

export interface ContenderRecord extends Pick<RankedContender, (typeof FIGURES)[number]>, Asking {
  /** A place in `prompts`. Null for OCR alone, and for imported answers, whose prompt is not known for sure. */
  prompt: number | null;
  /** Of a vote or cascade, in their order. It has no prompt of its own. */
  combination: { kind: Combination["kind"]; members: { id: string; prompt: number | null }[] } | null;
}

export interface BoardRecord {
  name: string;
  title: string | null;
  credits: { source: string | null; licence: string | null; contributors: Record<string, string[]> };
  /** `absent` items were answered elsewhere, and only their ids enter the hash. */
  data: {
    items: number;
    documents: number;
    absent: number;
    unlabelled: number;
    where: Where;
    sha256: string;
  };
  truth: ModelShare & { sha256: string };
  fields: Fields;
  prompts: PromptRecord[];
  scoring: { rules: "default" | "published" | "custom"; published: string | null } & Pick<
    BenchmarkFile,
    "metric"
  >;
  /** Best first, and only those with a score. */
  contenders: ContenderRecord[];
  winner: string | null;
}

function wordingOf({ pieces, languages }: Prompt): Wording {
  if (!languages) return pieces.map((piece, at) => (at % 2 === 0 ? piece : `{{${piece}}}`)).join("");
  return Object.fromEntries(Object.entries(languages).map(([code, own]) => [code, String(wordingOf(own))]));
}

/** Of content alone, so that it is the same on any machine and however the files are laid out. */
function hashOf<T>(members: T[], describe: (member: T) => unknown): string {
  const hash = createHash("sha256");
  for (const member of members) hash.update(`${JSON.stringify(describe(member), withSortedKeys)}\n`);
  return hash.digest("hex");
}

const contentOf = (pages: Page[]): unknown => pages.map(({ file, index }) => [file.hash, index]);

export async function boardRecord(
  workspace: Workspace,
  board: Board,
  options: RankingOptions & { where?: Where },
): Promise<BoardRecord> {
  const { config, folder, context } = board.benchmark;
  const prompts = new Map<string, number>();
  const asked = new Map<string, Asking & Pick<ContenderRecord, "prompt" | "combination">>();
  const promptOf = ({ task, isOcrOnly, imported, members }: Entry): number | null => {
    if (isOcrOnly || members) return null;
    const { variant = null, system, prompt, reply } = task;
    const worded = { variant, system: system ? wordingOf(system) : null, prompt: wordingOf(prompt), reply };
    const place = obtain(prompts, JSON.stringify(worded), () => prompts.size);
    return imported ? null : place;
  };
  const ranking = await rankBoard(workspace, board, options, (scored) => {
    if (scored.scores.every(Number.isNaN)) return;
    const { id, contender, members = [] } = scored.entry;
    const combination =
      contender && isCombination(contender)
        ? { kind: contender.kind, members: members.map((one) => ({ id: one.id, prompt: promptOf(one) })) }
        : null;
    asked.set(id, { ...askingOf(workspace.store, scored), prompt: promptOf(scored.entry), combination });
  });
  const items = board.items.toSorted((a, b) => compareTexts(a.id, b.id));
  const isPublished = ranking.scoring === "published";
  return {
    name: board.name,
    title: ranking.title,
    credits: {
      source: config.source ?? null,
      licence: config.licence ?? null,
      contributors: config.contributors ?? {},
    },
    data: {
      items: items.length,
      documents: new Set(items.map(({ document }) => document)).size,
      absent: items.filter((item) => board.absent.has(item) || item.missing?.length).length,
      unlabelled: board.unlabelled,
      where: { ...board.entries[0]?.task.where, ...options.where },
      sha256: hashOf(items, ({ id, pages, variables, options: choices }) => [
        id,
        contentOf([...context, ...pages]),
        variables,
        choices,
      ]),
    },
    truth: {
      sha256: hashOf(items, (item) => [item.id, truthOf(board, item)]),
      ...modelShareOf(
        folder,
        board.truth,
        items.map(({ id }) => id),
      ),
    },
    fields: board.fields,
    prompts: [...prompts.keys()].map((text) => JSON.parse(text)),
    scoring: {
      rules: isPublished ? "published" : config.scorer ? "custom" : "default",
      published: isPublished ? (config.published ?? null) : null,
      metric: config.metric,
    },
    contenders: ranking.contenders.flatMap((ranked) => {
      const asking = asked.get(ranked.id);
      const figures = Object.fromEntries(FIGURES.map((name) => [name, ranked[name]]));
      return asking ? [{ ...figures, ...asking } as ContenderRecord] : [];
    }),
    winner: ranking.winner,
  };
}
