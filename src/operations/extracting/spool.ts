import { appendFileSync, createReadStream, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

const CHARACTERS_AT_A_TIME = 2 ** 16;

/** The values of a JSON Lines file that foliobench wrote. Not readline, which also splits at U+2028. */
export async function* valuesIn<T>(file: string): AsyncIterable<T> {
  let rest = "";
  for await (const chunk of createReadStream(file, "utf8")) {
    const lines = (rest + chunk).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}

/** Values kept on disk, so that one pass over a collection can fill several tables. */
export class Spool<T> {
  readonly file: string;
  #waiting = "";

  constructor(file: string) {
    this.file = file;
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, "");
  }

  add(value: T): void {
    this.#waiting += `${JSON.stringify(value)}\n`;
    if (this.#waiting.length > CHARACTERS_AT_A_TIME) this.flush();
  }

  flush(): void {
    appendFileSync(this.file, this.#waiting);
    this.#waiting = "";
  }

  values(): AsyncIterable<T> {
    this.flush();
    return valuesIn(this.file);
  }

  remove(): void {
    rmSync(this.file, { force: true });
  }
}
