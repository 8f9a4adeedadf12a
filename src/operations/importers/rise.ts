import type { Imported } from "./importer.ts";

export function recognises(): boolean {
  return false;
}

export function importInto(): Promise<Imported> {
  throw new Error("UNBUILT");
}
