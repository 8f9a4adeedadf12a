import type { Status } from "../../operations/status.ts";
import { groupBy } from "../../support/collections.ts";
import { count, listed } from "../../support/words.ts";
import { batchLine } from "./batches.ts";
import { costText, NONE, table } from "./format.ts";
import { stacked } from "./prose.ts";

export function statusLines({ benchmarks, batches, jobs }: Status): string[] {
  const elsewhere = [...batches.map(batchLine), ...jobs.map(jobLine)];
  return [...stacked(benchmarks.map(benchmarkLines)), ...(elsewhere.length > 0 ? ["", ...elsewhere] : [])];
}

function jobLine({ name, shards }: Status["jobs"][number]): string {
  const states = [...groupBy(shards, ({ state }) => state)].map(
    ([state, own]) => `${count(own.length, "shard")} ${state}`,
  );
  return `Slurm job ${name}: ${states.join(", ")}.`;
}

function benchmarkLines({ name, items, unlabelled, contenders }: Status["benchmarks"][number]): string[] {
  const heading = `${name}: ${count(items, "labelled item")}, ${unlabelled.toLocaleString("en")} unlabelled`;
  if (items === 0) return [heading];
  if (contenders.length === 0)
    return [heading, 'No contender yet. List some under "models:" in foliobench.yaml.'];
  const hasJudge = contenders.some(({ pending }) => pending > 0);
  const rows = contenders.map(({ id, answered, pending, failed, left, costUsd, imported }) => [
    id,
    ...[answered, failed].map((amount) => amount.toLocaleString("en")),
    // No run adds to imported answers.
    imported ? NONE : left.toLocaleString("en"),
    hasJudge ? String(pending) : "",
    answered + pending === 0 && costUsd === null ? NONE : costText(costUsd),
    imported ? "imported" : "",
  ]);
  const errors = contenders.flatMap(({ id, errors: groups }) =>
    groups.map((group) => {
      const examples = listed(group.items) + (group.count > 5 && group.items.length === 5 ? " ..." : "");
      return `${id}, ${group.count} failed (${group.cause ?? "no reply"}; ${examples}): ${group.message}`;
    }),
  );
  return [
    heading,
    ...table(
      [["Contender", "Answered", "Failed", "Left", hasJudge ? "Pending" : "", "Cost"], ...rows],
      "lrrrrrl",
    ),
    ...(errors.length > 0 ? ["", ...errors] : []),
  ];
}
