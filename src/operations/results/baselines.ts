import { type Estimate, estimateMean } from "../../analysis/interval.ts";
import { type Reading, readReply } from "../../answers/read-reply.ts";
import type { Item } from "../../benchmark/item.ts";
import { optionsFor } from "../../fields/choice/options.ts";
import { alternativesIn } from "../../fields/loose-values.ts";
import { type Board, truthOf } from "../../run/board.ts";
import { isImage } from "../../run/request.ts";
import { groupBy } from "../../support/collections.ts";
import type { Workspace } from "../workspace.ts";
import type { Attempt } from "./attempts.ts";
import { perItem } from "./scored-entry.ts";
import type { Scoring } from "./scoring.ts";

/** What a contender would score that read nothing. */
export interface Baseline extends Estimate {
  id: string;
}

export async function baselinesOf(
  { media }: Workspace,
  board: Board,
  scoring: Scoring,
  documents: Int32Array,
): Promise<Baseline[]> {
  const scoreOf = async (id: string, replyTo: (item: Item) => string): Promise<Baseline> => {
    const attempts = board.items.map((item, index): Attempt => {
      const text = replyTo(item);
      const read = (): Reading => readReply({ kind: "answered", text }, board.fields, "json");
      const result = { text, read };
      return {
        item,
        index,
        repeat: 0,
        reading: read(),
        outcome: { state: "answered", spent: [], due: [], later: [], result },
      };
    });
    await scoring(attempts);
    return {
      id,
      ...estimateMean(
        perItem(board, attempts, ({ score }) => score?.score),
        documents,
      ),
    };
  };
  const baselines = [await scoreOf("an empty answer", () => "{}")];
  const { input } = board.benchmark.config;
  if (input !== undefined) {
    const textOf = ({ pages }: Item): string =>
      pages.flatMap((page) => (isImage(page) ? [] : media.text(page))).join("\n");
    baselines.push(await scoreOf("the input unchanged", (item) => JSON.stringify({ [input]: textOf(item) })));
  }
  return [...baselines, ...guessingBaselines(board, documents)];
}

/** Where all that is scored is one choice: picking an option at random, and always the commonest key. */
function guessingBaselines(board: Board, documents: Int32Array): Baseline[] {
  const [[name, field] = [], another] = Object.entries(board.fields).filter(
    ([, { score }]) => score !== false,
  );
  if (name === undefined || field?.type !== "choice" || another) return [];
  const keys = board.items.map((item) => {
    const key = truthOf(board, item)[name] ?? null;
    return (alternativesIn(key) ?? [key]).map(String).filter((letters) => letters.length === 1);
  });
  const chances = board.items.map((item, index) => {
    const options = optionsFor(field, item.options);
    return options ? (keys[index]?.length ?? 0) / Object.keys(options).length : Number.NaN;
  });
  const [commonest] = [...groupBy(keys.flat().sort(), String)].sort(([, a], [, b]) => b.length - a.length);
  const baselines: Baseline[] = [];
  if (!chances.some(Number.isNaN)) baselines.push({ id: "chance", ...estimateMean(chances, documents) });
  if (commonest) {
    const [letter] = commonest;
    const scores = keys.map((right) => Number(right.includes(letter)));
    baselines.push({ id: `always ${letter}`, ...estimateMean(scores, documents) });
  }
  return baselines;
}
