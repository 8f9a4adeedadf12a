import type { Reply } from "../../answers/reply.ts";
import { sum } from "../../support/collections.ts";
import type { DatedPrice } from "./checkout/pricing.ts";
import { providerAndName } from "./checkout/tests-table.ts";
import { round } from "./published/primitives.ts";
import type { PublishedItem, PublishedRun, PublishedScoring } from "./published/published-scoring.ts";
import { type Recorded, scoredValue } from "./published/scored-value.ts";
import { type Dict, member, numberIn, writePythonJson } from "./python-json.ts";

export interface ExportedAnswer {
  item: string;
  reply: Reply;
  /** Only answers that came from RISE have it. */
  recorded?: Recorded;
  costUsd: number | null;
  seconds: number | null;
  time: string;
}

export interface ExportedRun {
  date: string;
  testId: string;
  model: string;
  price?: DatedPrice;
  answers: ExportedAnswer[];
}

const FINISH_REASONS = { answered: "stop", refused: "stop", truncated: "length", failed: "error" };

function textOf(reply: Reply): string {
  return reply.kind === "failed" ? "" : reply.text;
}

function describe({ reply, costUsd, seconds, time }: ExportedAnswer, model: string): Dict {
  const { inputTokens = 0, outputTokens = 0 } = reply.usage ?? {};
  const tokens = {
    input_tokens: inputTokens,
    output_tokens: outputTokens,
    total_tokens: inputTokens + outputTokens,
  };
  return {
    ...providerAndName(model),
    finish_reason: FINISH_REASONS[reply.kind],
    ...(reply.kind === "failed" && { error: reply.failure.cause, error_message: reply.failure.message }),
    usage: { ...(reply.usage && tokens), ...(costUsd !== null && { estimated_cost_usd: costUsd }) },
    duration: seconds,
    timestamp: time.replace(/Z$/, ""),
  };
}

function requestFile(answer: ExportedAnswer, model: string, scored: PublishedItem | undefined): Dict {
  const { reply, recorded } = answer;
  // Beside a `score`, RISE reads only `parsed`. It therefore holds whatever was scored.
  const parsed = scoredValue(textOf(reply), recorded);
  return {
    text: recorded?.text === undefined ? (recorded?.discarded ?? textOf(reply)) : recorded.text,
    ...(recorded?.file ?? describe(answer, model)),
    ...(parsed !== null && { parsed }),
    score: scored?.metrics ?? null,
  };
}

/** Tokens are summed as the request files give them. Costs include reasoning, and are null if unknown. */
function costSummary({ answers, price }: ExportedRun, files: Dict[]): Dict {
  const tokens = (key: string): number =>
    sum(files.map((file) => numberIn(member(member(file, "usage"), key)) ?? 0));
  const [input, output] = [tokens("input_tokens"), tokens("output_tokens")];
  const billed = answers.filter(({ reply }) => reply.kind !== "failed" || reply.usage);
  const isKnown = billed.length > 0 && billed.every(({ costUsd }) => costUsd !== null);
  const total = sum(billed.map(({ costUsd }) => costUsd ?? 0));
  const inputCost =
    price && (sum(billed.map(({ reply }) => reply.usage?.inputTokens ?? 0)) / 1e6) * price.input;
  const usd = (amount: number | undefined): number | null =>
    isKnown && amount !== undefined ? round(Math.max(0, amount), 6) : null;
  return {
    total_input_tokens: input,
    total_output_tokens: output,
    total_tokens: input + output,
    input_cost_usd: usd(inputCost),
    output_cost_usd: usd(inputCost === undefined ? undefined : total - inputCost),
    total_cost_usd: usd(total),
    ...(price && {
      pricing_date: price.date,
      input_price_per_million: price.input,
      output_price_per_million: price.output,
    }),
  };
}

/** A name that is one file or folder on every system. */
function fileName(name: string): string {
  return name.replace(/[\\/:*?"<>|]|^\.+$/g, (unsafe) =>
    [...unsafe].map((character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`).join(""),
  );
}

/** RISE takes the item from after the second underscore of a file's name, so an id may hold none. */
function idOf({ testId }: ExportedRun): string {
  return fileName(testId).replaceAll("_", "-");
}

/** From the top folder, with `/`. */
export function runFolder(run: ExportedRun): string {
  return `results/${fileName(run.date)}/${idOf(run)}`;
}

/** The texts of a run's files in RISE's layout, by name. */
export function runFiles(run: ExportedRun, scoring: PublishedScoring | undefined): Map<string, string> {
  const files = new Map<string, Dict>();
  const items: PublishedItem[] = [];
  for (const answer of run.answers) {
    const scored = scoring?.scoreItem(answer.item, textOf(answer.reply), answer.recorded);
    if (scored) items.push(scored);
    files.set(
      `request_${idOf(run)}_${fileName(answer.recorded?.item ?? answer.item)}.json`,
      requestFile(answer, run.model, scored),
    );
  }
  const metrics: PublishedRun["metrics"] = scoring?.scoreRun(items).metrics ?? { score: "niy" };
  files.set("scoring.json", { ...metrics, cost_summary: costSummary(run, [...files.values()]) });
  return new Map([...files].map(([path, content]) => [path, `${writePythonJson(content, "    ")}\n`]));
}
