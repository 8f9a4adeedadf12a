import { basename, sep } from "node:path";
import { groupBy } from "../../support/collections.ts";
import { describeProblem, type Problem } from "../../support/problems.ts";
import { draftedBenchmarks } from "../generate/review.ts";
import { providerOf } from "../ranking/breakdown.ts";
import { hasPublishedScoring } from "../results/scoring.ts";
import type { BoardCard, SitePage } from "./page-data.ts";
import { groupsOn } from "./scored-board.ts";
import type { OpenBoard, Shelf } from "./shelf.ts";

const MOST_PROBLEMS = 50;
/** More values than this make a kind of group a column of data, and no use as a filter. */
const MOST_VALUES = 60;

function cardOf(open: OpenBoard): Promise<BoardCard> {
  return open.keep(["card"], async () => {
    const { name, benchmark, items, unlabelled, entries } = open.board;
    const { title, description, tags, contributors, licence, source } = benchmark.config;
    const groups = [...new Set(items.flatMap(await groupsOn(open.board)))];
    const kinds = groupBy(groups, (group) => group.split("=")[0]);
    return {
      name,
      benchmark: benchmark.name,
      title: title ? `${title}${name.slice(benchmark.name.length).replace(/^\+(\S+)/, ", $1")}` : name,
      ...{ description, tags, contributors, licence, source },
      items: items.length,
      unlabelled,
      contenders: entries.length,
      hasPublished: hasPublishedScoring(open.board),
      groups: [...kinds.values()].flatMap((values) => (values.length > MOST_VALUES ? [] : values.sort())),
    };
  });
}

export async function sitePage({ workspace, boards, problems }: Shelf): Promise<SitePage> {
  const { root } = workspace.project;
  const worded = (problem: Problem): SitePage["problems"][number] => ({
    severity: problem.severity,
    text: describeProblem(problem).replaceAll(root + sep, ""),
  });
  const errors = problems.filter(({ severity }) => severity === "error");
  const providers = boards.flatMap(({ board }) => board.entries.map(({ model }) => providerOf(model)));
  return {
    project: basename(root),
    mode: "view",
    boards: await Promise.all(boards.map(cardOf)),
    providers: [...new Set(providers)].sort(),
    hasDrafts: draftedBenchmarks(workspace.project).length > 0,
    problems: (errors.length > 0 ? errors : problems).slice(0, MOST_PROBLEMS).map(worded),
  };
}
