import type { Scoring } from "../scoring.ts";

export function createScoring(): Promise<Scoring> {
  throw new Error("UNBUILT");
}
