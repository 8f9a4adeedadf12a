import type { Answer, Ledger } from "../../answers/answer.ts";
import type { Reader } from "../../benchmark/contender.ts";
import { obtain } from "../../support/collections.ts";
import { InputError } from "../../support/problems.ts";
import type { Call, Content, Setup } from "../request.ts";
import { inputKey } from "../request-key.ts";
import { type Models, setupOf } from "./setups.ts";

export interface Ruling<T> {
  /** Undefined until the judge has given one that can be read. */
  verdict: T | undefined;
  spent: Answer[];
  due: Call[];
}

export interface Judge {
  via: Setup;
  /** Looks up the verdict on `content`. Identical questions share one, whoever asks. */
  rule<T>(content: Content, read: (text: string) => T | undefined, ledger: Ledger): Ruling<T>;
}

/** An unreadable verdict is asked for again as the next repeat, but only once by each judge, and so by each run. */
export function createJudge(models: Models, reader: Reader): Judge {
  const via = setupOf(models, reader);
  if (via.model.kind !== "chat")
    throw new InputError(`${reader.model} only reads pages, and cannot judge. Name a language model.`);
  const repeats = new Map<string, number>();
  return {
    via,
    rule(content, read, ledger) {
      const input = inputKey(content);
      const spent = ledger(via.key, input).answers;
      let next = 0;
      for (const { kind, text, repeat } of spent) {
        if (kind === "failed") continue;
        const verdict = kind === "answered" ? read(text) : undefined;
        if (verdict !== undefined) return { verdict, spent, due: [] };
        next = Math.max(next, repeat + 1);
      }
      const repeat = obtain(repeats, input, () => next);
      const call: Call = { setup: via.key, input, repeat, via, content: () => content };
      return { verdict: undefined, spent, due: repeat === next ? [call] : [] };
    },
  };
}
