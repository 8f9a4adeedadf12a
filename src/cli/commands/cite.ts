export function define(): void {
  throw new Error("UNBUILT");
}
