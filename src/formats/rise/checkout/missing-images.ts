import { groupBy } from "../../../support/collections.ts";
import type { RecordedAnswer } from "./request-file.ts";
import type { RecordedRun } from "./results.ts";

const FEWEST_ANSWERS = 3;

/** The run's largest request over its smallest, in input tokens. */
function spreadOf({ answers }: RecordedRun): number | undefined {
  const tokens = answers.flatMap(({ reply }) => reply.usage?.inputTokens ?? []).sort((a, b) => a - b);
  return tokens.length < FEWEST_ANSWERS ? undefined : (tokens.at(-1) ?? 1) / (tokens[0] ?? 1);
}

/**
 * The runs, among those on images, whose images never reached the model. Equal token counts alone do not
 * show that, since many providers count every page alike. They do on a benchmark whose items differ widely
 * for nearly everyone else; and then that model's other runs of the day, if as even, had the same fault.
 */
export function runsWithoutImages(runs: RecordedRun[]): RecordedRun[] {
  const occasionOf = ({ date, test }: RecordedRun): string => `${date} ${test.model}`;
  const counted = runs.flatMap((run) => {
    const spread = spreadOf(run);
    return spread === undefined ? [] : { run, spread };
  });
  const faulty = new Set<string>();
  for (const peers of groupBy(counted, ({ run }) => run.test.benchmark).values()) {
    if (peers.filter(({ spread }) => spread > 1.2).length < 0.8 * peers.length) continue;
    for (const { run, spread } of peers) {
      if (spread === 1 && run.answers.length >= 20) faulty.add(occasionOf(run));
    }
  }
  return counted
    .filter(({ run, spread }) => spread < 1.01 && faulty.has(occasionOf(run)))
    .map(({ run }) => run);
}

export function asFailed(answer: RecordedAnswer): RecordedAnswer {
  const { reply, recorded } = answer;
  if (reply.kind === "failed") return answer;
  const message = "RISE's request reached the model without its images.";
  return {
    ...answer,
    reply: {
      kind: "failed",
      failure: { cause: "rejected", message },
      ...(reply.usage && { usage: reply.usage }),
    },
    recorded: { ...recorded, discarded: reply.text },
  };
}
