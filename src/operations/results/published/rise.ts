import { type AnswerRecord, replyAmong } from "../../../answers/answer.ts";
import type { Benchmark } from "../../../benchmark/benchmark.ts";
import {
  originalTruthFolder,
  type PublishedItem,
  type PublishedScoring,
  publishedScoring,
} from "../../../formats/rise/published/published-scoring.ts";
import { type Recorded, recordedByIdSuffix } from "../../../formats/rise/published/scored-value.ts";
import type { Board } from "../../../run/board.ts";
import type { Entry } from "../../../run/entry.ts";
import { groupBy } from "../../../support/collections.ts";
import { InputError } from "../../../support/problems.ts";
import type { Workspace } from "../../workspace.ts";
import type { Attempt } from "../attempts.ts";
import { meanOfRuns } from "../mean-of-runs.ts";
import type { Scoring } from "../scoring.ts";

/** RISE's scorer for a benchmark, if its `published:` names one. */
export function riseScoringOf(benchmark: Benchmark): PublishedScoring | undefined {
  const name = /^rise\/(.+)/.exec(benchmark.config.published ?? "")?.[1] ?? "";
  return publishedScoring(name, originalTruthFolder(benchmark.folder));
}

export function isFromRise({ imported }: Entry): boolean {
  return imported?.source === "rise";
}

/** What the import kept of an answer's request file. */
export function recordedIn({ provenance }: AnswerRecord): Recorded | undefined {
  return provenance.details as Recorded | undefined;
}

function recordedFor({ store }: Workspace, { outcome }: Attempt): Recorded | undefined {
  const answer = outcome.failure ?? replyAmong(outcome.spent);
  if (!answer) return undefined;
  const plain = recordedByIdSuffix(answer.id);
  const record = plain ? undefined : store.recordOf(answer);
  return record ? recordedIn(record) : plain;
}

export async function createScoring(workspace: Workspace, { benchmark }: Board): Promise<Scoring> {
  const scoring = riseScoringOf(benchmark);
  if (!scoring) {
    throw new InputError(
      `RISE published no scorer called "${benchmark.config.published}". Correct the name, or leave out --scoring published.`,
      benchmark.placeOf("published"),
    );
  }
  return async (attempts, entry) => {
    const scoreAttempt = (attempt: Attempt): PublishedItem[] => {
      const recorded = entry && isFromRise(entry) ? recordedFor(workspace, attempt) : undefined;
      // RISE scores a request that failed as if its reply were empty.
      const scored = scoring.scoreItem(attempt.item.id, attempt.outcome.result?.text ?? "", recorded);
      if (scored?.metrics && scored.score !== null)
        attempt.score = { score: scored.score, fields: {}, metrics: scored.metrics };
      return scored ? [scored] : [];
    };
    const asked = attempts.filter(({ outcome }) => outcome.state !== "open");
    // RISE has no repeats, so each is scored as a run of its own.
    const repeats = [...groupBy(asked, ({ repeat }) => repeat).values()];
    return meanOfRuns(repeats.map((repeat) => scoring.scoreRun(repeat.flatMap(scoreAttempt))));
  };
}
