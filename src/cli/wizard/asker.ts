import type { Readable, Writable } from "node:stream";
import { isCancel, log, select, text } from "@clack/prompts";
import { InputError } from "../../support/problems.ts";
import { printable } from "../output.ts";

export interface Asker {
  /** Trimmed. `initial` is there to be edited. */
  text(message: string, initial?: string): Promise<string>;
  /** `labels` are by value. */
  choose<T extends string>(message: string, labels: Record<T, string>, initial?: T): Promise<T>;
  say(lines: string[]): void;
}

function answered<T>(answer: T | symbol): T {
  if (isCancel(answer)) throw new InputError("Stopped. No benchmark was made.");
  return answer as T;
}

export function terminalAsker(input: Readable = process.stdin, output: Writable = process.stderr): Asker {
  return {
    text: async (message, initialValue) =>
      answered<string | undefined>(await text({ message, initialValue, input, output }))?.trim() ?? "",
    async choose<T extends string>(message: string, labels: Record<T, string>, initialValue?: T) {
      const options = Object.entries<string>(labels).map(([value, label]) => ({
        value,
        label: printable(label),
      }));
      return answered<string>(
        await select<string>({ message: printable(message), options, initialValue, input, output }),
      ) as T;
    },
    say: (lines) => log.message(printable(lines.join("\n")), { output }),
  };
}
