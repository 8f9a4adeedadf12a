import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { AnswerRecord } from "../../answers/answer.ts";
import { error, InputError, messageOf } from "../../support/problems.ts";
import { count } from "../../support/words.ts";
import { jobsFolder } from "../cluster/jobs.ts";
import type { Workspace } from "../workspace.ts";

type Save = (record: AnswerRecord) => unknown;

/** Watches over saving. At its first failure sending stops, and the replies that are paid for go to a file. */
export class Rescue {
  readonly #failure = new AbortController();
  readonly #unsaved: AnswerRecord[] = [];
  readonly #workspace: Workspace;
  readonly #save: Save;

  constructor(workspace: Workspace, save: Save) {
    this.#workspace = workspace;
    this.#save = save;
  }

  get signal(): AbortSignal {
    return this.#failure.signal;
  }

  readonly save: Save = async (record) => {
    try {
      this.signal.throwIfAborted();
      await this.#save(record);
    } catch (cause) {
      this.#failure.abort(cause);
      this.#unsaved.push(record);
    }
  };

  /** For when no more replies can come. */
  async throwIfFailed(): Promise<void> {
    const { aborted, reason } = this.signal;
    if (!aborted) return;
    const problems = reason instanceof InputError ? reason.problems : [error(messageOf(reason))];
    throw new InputError([...problems, error(`Nothing more was sent. ${await this.#setAside()}`)]);
  }

  async #setAside(): Promise<string> {
    const { lineOf } = await import("../../formats/jsonl/answer-lines.ts");
    const text = this.#unsaved.map(lineOf).join("");
    const replies = count(this.#unsaved.length, "last reply is", "last replies are");
    const name = `foliobench-rescued-${randomUUID().slice(0, 8)}.jsonl`;
    const [own, elsewhere] = [join(jobsFolder(this.#workspace), "rescued", name), join(tmpdir(), name)];
    if (wrote(own, text)) return `The ${replies} kept in a file, which the next run reads.`;
    if (wrote(elsewhere, text, 0o600))
      return `The ${replies} kept on another disk. Before you run again: foliobench import "${elsewhere}"`;
    return `The ${replies} lost for want of room, and will be asked again.`;
  }
}

function wrote(file: string, text: string, mode?: number): boolean {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text, { flag: "wx", mode });
    return true;
  } catch {
    return false;
  }
}
