import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import type { OwnScorer } from "../../../benchmark/own-scorer.ts";
import { isObject, type Json, type JsonObject, parseJson } from "../../../support/json.ts";
import { codeOf, InputError, messageOf } from "../../../support/problems.ts";
import { faultInMarks, type Question } from "./protocol.ts";

const MODULE_HOST = fileURLToPath(new URL("module-host.js", import.meta.url));
const KEPT_OF_STDERR = 1500;
/** Milliseconds that a process is given to end by itself, and to finish what it is printing. */
const GRACE = 500;
const SECRET_NAME = /KEY|TOKEN|SECRET|PASSW|CREDENTIAL|^AWS_|_BASE_URL$/i;
const PASSWORD_IN_ADDRESS = /:\/\/[^/\s]+@/;

function withoutSecrets(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(env).filter(
      ([name, value = ""]) => !SECRET_NAME.test(name) && !PASSWORD_IN_ADDRESS.test(value),
    ),
  );
}

interface Waiting {
  id: number;
  kind: Question["kind"];
  /** Completes "It was scoring ...". */
  subject: string;
  resolve(reply: JsonObject): void;
  reject(cause: InputError): void;
}

/** A running scorer. Its first fault ends it, and fails every question that is open or asked later. */
export class ScorerProcess {
  failure: InputError | undefined;
  readonly #scorer: OwnScorer;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #ended: Promise<unknown>;
  readonly #waiting: Waiting[] = [];
  readonly #timer: NodeJS.Timeout;
  #asked = 0;
  #printed = "";

  constructor(scorer: OwnScorer) {
    const { code, folder, timeout } = scorer;
    const [program = "", ...words] =
      "module" in code ? [process.execPath, MODULE_HOST, code.module] : code.command;
    // On Windows, Python would otherwise read accents in the system's code page.
    const env = { ...withoutSecrets(process.env), PYTHONUTF8: "1", PYTHONUNBUFFERED: "1" };
    const child = spawn(program, words, { cwd: folder, env, windowsHide: true });
    this.#scorer = scorer;
    this.#child = child;
    this.#ended = new Promise((resolve) => child.on("close", resolve));
    const advice = "module" in code ? "" : "Make it flush its output after each line. ";
    this.#timer = setTimeout(() => {
      if (this.#waiting.length > 0)
        this.#fail(`gave no score within ${timeout} s`, `${advice}If it needs longer, raise its "timeout".`);
    }, timeout * 1000).unref();
    child.on("error", (cause) => {
      const reason = codeOf(cause) === "ENOENT" ? `there is no program "${program}"` : messageOf(cause);
      this.#fail(
        `could not be started: ${reason}`,
        "Give the program and each argument as members of a list, as in [python3, score.py].",
      );
    });
    child.on("close", (status, signal) =>
      this.#fail(`ended (${signal ?? `exit status ${status}`}) before it gave a score`),
    );
    // A write to a process that has ended fails; its end is what gets reported.
    child.stdin.on("error", () => {});
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.#printed = (this.#printed + text).slice(-KEPT_OF_STDERR);
    });
    createInterface({ input: child.stdout }).on("line", (line) => this.#receive(line));
  }

  /** Gives the scorer's line, once its marks are found in order. */
  ask(question: Question, subject = ""): Promise<JsonObject> {
    if (this.failure) return Promise.reject(this.failure);
    const id = ++this.#asked;
    if (this.#waiting.length === 0) this.#timer.refresh();
    this.#child.stdin.write(`${JSON.stringify({ id, ...question })}\n`);
    return new Promise((resolve, reject) =>
      this.#waiting.push({ id, kind: question.kind, subject, resolve, reject }),
    );
  }

  async close(): Promise<void> {
    this.#child.stdin.end();
    await Promise.race([this.#ended, sleep(GRACE, undefined, { ref: false })]);
    this.#fail("was stopped");
  }

  #receive(line: string): void {
    if (this.failure || line.trim() === "") return;
    const reply = parseJson(line.trim());
    const fault = this.#faultIn(reply, line);
    if (fault !== undefined) this.#fail(fault);
    else this.#waiting.shift()?.resolve(reply as JsonObject);
    this.#timer.refresh();
  }

  #faultIn(reply: Json | undefined, line: string): string | undefined {
    const [next] = this.#waiting;
    if (!isObject(reply) || !next || reply.id !== next.id) {
      const due = `{"id": ${next?.id ?? this.#asked + 1}, "score": 0.5}`;
      return `printed ${line.slice(0, 200)} where a line such as ${due} was due; anything else belongs on standard error`;
    }
    if (reply.error) return `failed: ${String(reply.error).slice(0, KEPT_OF_STDERR)}`;
    return faultInMarks(reply, next.kind);
  }

  #fail(what: string, advice = ""): void {
    if (this.failure) return;
    const { name, place } = this.#scorer;
    const subject = this.#child.pid === undefined ? "" : this.#waiting[0]?.subject;
    const lines = [
      `the scorer ${name} ${what}${/\n|\.$/.test(what) ? "" : "."} ${advice}`.trim(),
      subject && `It was scoring ${subject}.`,
      this.#printed.trim() && `It last printed:\n${this.#printed.trim()}`,
    ];
    this.failure = new InputError(lines.filter(Boolean).join("\n"), place);
    clearTimeout(this.#timer);
    this.#child.kill("SIGKILL");
    // A process that it started may still hold the pipes.
    for (const pipe of this.#child.stdio) pipe?.destroy();
    for (const { reject } of this.#waiting.splice(0)) reject(this.failure);
  }
}
