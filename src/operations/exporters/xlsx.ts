import type { Exported } from "./exporter.ts";

export function exportTo(): Promise<Exported> {
  throw new Error("UNBUILT");
}
