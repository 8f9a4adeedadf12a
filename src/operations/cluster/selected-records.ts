import type { AnswerRecord } from "../../answers/answer.ts";
import { isCombination, nameOf } from "../../benchmark/combination.ts";
import { chooseBenchmarks } from "../../benchmark/project.ts";
import { importedId } from "../../run/imported-entries.ts";
import { InputError } from "../../support/problems.ts";
import type { Selection } from "../boards.ts";
import type { Workspace } from "../workspace.ts";
import { mergeShards } from "./jobs.ts";

/** Stored answers of every generation, in a fixed order, chosen by the names that they were asked under. */
export async function selectedRecords(
  workspace: Workspace,
  { benchmarks = [], models = [], where }: Selection,
): Promise<Iterable<AnswerRecord>> {
  if (where) throw new InputError("Answers are exported by benchmark and contender. Leave out --where.");
  const names = benchmarks.length > 0 ? chooseBenchmarks(workspace.project, benchmarks) : undefined;
  await mergeShards(workspace);
  // A vote or cascade has no answers but its members'.
  const contenders = models.flatMap((name) => {
    const listed = workspace.project.config.models.find(({ id }) => id === name);
    return listed && isCombination(listed) ? listed.members.map(nameOf) : name;
  });
  const isWanted = ({
    adhoc,
    provenance: { benchmark, model, contender, imported },
  }: AnswerRecord): boolean =>
    !adhoc &&
    (names?.includes(benchmark) ?? true) &&
    (models.length === 0 ||
      contenders.some((name) =>
        [model, contender?.id, contender?.model, imported?.testId, imported && importedId(imported)].includes(
          name,
        ),
      ));
  return (function* () {
    for (const record of workspace.store.records()) if (isWanted(record)) yield record;
  })();
}
