// What the pages in web/ are given. `view` serves it and `report` writes it to files.
import type { Comparison } from "../../analysis/paired.ts";
import type { Reading } from "../../answers/read-reply.ts";
import type { Fields, Values } from "../../fields/field.ts";
import type { CellCounts } from "../../scoring/item-score.ts";
import type { CellClass, RowPairing } from "../../scoring/scorer.ts";
import type { Json } from "../../support/json.ts";
import type { DraftDecision, DraftedQuestion } from "../generate/review.ts";

/** Every page, with what selects it. An empty `tag` or `group` means all; a group is `KIND=VALUE`. */
export interface Pages {
  site(): SitePage;
  overview(scoring: string, tag: string): OverviewPage;
  ranking(board: string, scoring: string, group: string): RankingPage;
  combinations(board: string, scoring: string): CombinationsPage;
  fields(board: string): FieldsPage;
  items(board: string, scoring: string): ItemsPage;
  errors(board: string): ErrorsPage;
  compare(board: string, scoring: string, first: string, second: string): ComparePage;
  item(board: string, item: string): ItemPage;
  queues(board: string): QueuePage[];
  /** A document of a queue that has its own. Its values stand in the place of the truth. */
  queued(board: string, queue: string, item: string): ItemPage;
  drafted(skipped: string): DraftedPage;
}

export type Address<K extends keyof Pages = keyof Pages> = [K, ...Parameters<Pages[K]>];
export type PageOf<K extends keyof Pages> = ReturnType<Pages[K]>;

export interface BoardCard {
  name: string;
  /** A benchmark has several boards where its prompts differ in fields or items. */
  benchmark: string;
  title: string;
  description?: string;
  tags: string[];
  contributors?: Record<string, string[]>;
  licence?: string;
  source?: string;
  items: number;
  unlabelled: number;
  contenders: number;
  hasPublished: boolean;
  /** Each as `KIND=VALUE`. */
  groups: string[];
}

export interface SitePage {
  project: string;
  /** A `summary` holds only the overview and the rankings. */
  mode: "view" | "report" | "summary";
  /** Set in a report. */
  written?: { at: string; hasScans: boolean };
  boards: BoardCard[];
  providers: string[];
  /** Whether `generate` has left a sheet of questions. */
  hasDrafts: boolean;
  problems: { severity: "error" | "warning"; text: string }[];
}

export interface Scored {
  score: number | null;
  low: number | null;
  high: number | null;
}

export interface RankingRow extends Scored {
  id: string;
  provider: string;
  rank: number | null;
  bestRank: number | null;
  worstRank: number | null;
  items: number;
  failed: number;
  costPerItemUsd: number | null;
  secondsPerItem: number | null;
  /** Whether it is a control that was sent no scans. */
  blind: boolean;
  /** Set for a vote or cascade. */
  combines?: { kind: string; members: string[] };
  /** The tool that recorded it, if another did. */
  importedFrom?: string;
  /** The day of its latest answer. */
  date?: string;
}

export interface RankingPage {
  board: string;
  items: number;
  recommendation: string;
  rows: RankingRow[];
  /** The contenders that nothing cheaper, faster or earlier beats. */
  frontiers: Record<"cost" | "speed" | "date", string[]>;
  baselines: (Scored & { id: string })[];
}

export interface CombinationsPage {
  recommendation: string;
  /** `line` is what to put under `models:`, unless it is there. */
  rows: (Scored & {
    id: string;
    kind: string;
    members: string[];
    costPerItemUsd: number | null;
    line: string | null;
  })[];
}

export interface OverallRow extends Scored {
  id: string;
  provider: string;
  rank: number | null;
  benchmarks: string[];
}

export interface OverviewPage {
  boards: RankingPage[];
  overall: { benchmarks: string[]; rows: OverallRow[] } | null;
  /** Set while more boards are being scored. The page is then asked for again. */
  isPartial?: true;
  /** How many are done by then. */
  scored?: number;
}

/** How far the first contender is ahead of the second. */
export type Gap = { field: string } & Pick<Comparison, "difference" | "low" | "high" | "verdict">;

export interface ComparePage extends Pick<Comparison, "wins" | "losses" | "ties"> {
  conclusion: string;
  whole: Gap;
  fields: Gap[];
}

export interface FieldsPage {
  fields: string[];
  rows: {
    id: string;
    /** In the order of `fields`. */
    scores: Scored[];
    cells: CellCounts;
    refused: number;
    truncated: number;
    unparseable: number;
    failed: number;
  }[];
}

export interface ItemRow {
  id: string;
  /** In the order of `contenders`; null where there is no score. */
  scores: (number | null)[];
  mean: number | null;
  /** The positions of the contenders that got no reply. */
  failed?: number[];
  groups?: string[];
}

export interface ItemsPage {
  /** Best first. */
  contenders: string[];
  items: ItemRow[];
}

export interface ErrorsPage {
  confusions: { truth: string; answer: string; count: number; item: string; contender: string }[];
  /** Items with a cell in which most contenders agree on something other than the truth. */
  disputed: string[];
}

export type Box = [left: number, top: number, right: number, bottom: number];

/** A stretch that both sides share, or the two spellings of one in which they differ. */
export type Span = string | { truth: string; answer: string };

export interface Cell<S = Span> {
  path: (string | number)[];
  class: CellClass;
  truth: string;
  /** Absent where it is spelt as the truth is. */
  answer?: string;
  rows?: RowPairing[];
  spans?: S[];
  boxes?: { truth?: Box; answer?: Box };
}

export interface ShownRequest {
  system?: string;
  /** A document is named, not repeated. */
  parts: ({ text: string } | { document: string })[];
  schema?: Json;
}

export interface ShownAnswer {
  contender: string;
  repeat: number;
  state: Reading["outcome"] | "failed" | "pending";
  score: number | null;
  cells: Cell[];
  repairs: string[];
  /** The keys of the options that it chose. */
  taken?: string[];
  /** The raw reply, or why there was none. */
  reply: string;
  /** A position in the item's `requests`. Absent for an imported answer. */
  request?: number;
  /** The contenders that a vote or cascade combines. */
  members?: string[];
  /** Model, settings and image sizes as they went out. */
  sent?: Json;
  costUsd: number | null;
  seconds: number | null;
}

export type ShownPage =
  | { kind: "image"; name: string; src: string; width: number; height: number }
  | { kind: "text"; name: string; text: string }
  | { kind: "withheld" | "unreadable" | "missing"; name: string };

export interface ItemPage {
  id: string;
  pages: ShownPage[];
  variables: Record<string, string>;
  /** The code of its question's language, for fonts and screen readers. */
  language?: string;
  options: { key: string; text: string; isRight: boolean }[];
  fields: Fields;
  truth: Values;
  /** By field; an edit presents it. Absent where the truth cannot be edited. */
  versions?: Record<string, string>;
  /** The latest edit that has not been undone. */
  lastEdit?: { id: string; field: string; file: string };
  answers: ShownAnswer[];
  requests: ShownRequest[];
}

export interface QueueEntry {
  item: string;
  field: string;
  /** The whole value of the field, which the form starts with. */
  suggested?: Json;
  /** Other values to choose from, each with who or what proposes it. */
  alternatives?: { value: Json; from: string }[];
  /** What a dismissal is logged under, where a command can dismiss the same. */
  ids?: string[];
  reason: string;
}

export interface QueuePage {
  name: string;
  title: string;
  whenEmpty?: string;
  dismissal?: string;
  hasOwnDocuments: boolean;
  total: number;
  /** The first of them. */
  entries: QueueEntry[];
}

export interface DraftedPage {
  waiting: number;
  /** A translation comes with its `original`. */
  next?: {
    question: DraftedQuestion;
    pages: ShownPage[];
    original?: Pick<DraftedQuestion, "question" | "options">;
  };
}

export type QuestionDecision = Omit<DraftDecision, "project">;

export interface QuestionDecided {
  undo: QuestionDecision;
  warnings: string[];
}

export interface Pulse {
  /** Changes when any page may have. */
  version: string;
  /** The boards that have just been getting answers, and have some left. */
  running: { board: string; done: number; failed: number; total: number }[];
}

export interface TruthChange {
  board: string;
  item: string;
  field: string;
  /** Set where models suggested the value. */
  origin?: "draft" | "audit";
  /** Absent makes it unlabelled. */
  value?: Json;
  version: string;
  reason: string;
  /** Set where it settles an entry of this queue. */
  queue?: string;
  /** Takes the entry off the queue, and saves no value. */
  dismiss?: boolean;
}

export interface SavedChange {
  id: string;
  file: string;
}
