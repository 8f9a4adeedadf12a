import { type Estimate, estimateMean } from "../../analysis/interval.ts";
import { type Reading, readReply } from "../../answers/read-reply.ts";
import type { Item } from "../../benchmark/item.ts";
import type { Board } from "../../run/board.ts";
import { isImage } from "../../run/request.ts";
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
  return baselines;
}
