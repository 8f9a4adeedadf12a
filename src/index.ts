export * from "./operations/demo.ts";
export * from "./operations/discard.ts";
export * from "./operations/rank.ts";
export type { BoardRanking, RankedContender } from "./operations/results/ranking.ts";
export * from "./operations/run.ts";
export type { RunEvent } from "./operations/running/spend.ts";
export { type Status, status } from "./operations/status.ts";
export * from "./operations/trust.ts";
export { InputError, type Problem } from "./support/problems.ts";
