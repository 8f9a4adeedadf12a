/** A script that hands pages to the app. Browsers let a page on disk run scripts, but not read files. */
export function providing(pages: [address: string[], data: unknown][]): string {
  // As a string, because an object literal would take the key __proto__ for something else.
  const json = JSON.stringify(pages).replaceAll("\\", "\\\\").replaceAll("'", "\\'").replaceAll("<", "\\x3c");
  return `(globalThis.foliobenchPages??=[]).push(...JSON.parse('${json}'));\n`;
}
