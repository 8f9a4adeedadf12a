import type { RunEvent } from "../operations/running/spend.ts";
import { sum } from "../support/collections.ts";
import { dollars } from "../support/words.ts";
import { note, printable } from "./output.ts";
import { duration, table } from "./views/format.ts";

const REDRAW_MS = 200;
/** In a log file, lines cannot be redrawn. */
const LOG_MS = 10_000;
const BAR_WIDTH = 20;

interface Row {
  items: number;
  done: number;
  failed: number;
}

/** A line for each contender on stderr, with the time left. */
export class Progress {
  readonly #isLive = Boolean(process.stderr.isTTY);
  readonly #rows = new Map<string, Row>();
  #started = 0;
  #costUsd = 0;
  #linesDrawn = 0;
  #timer: NodeJS.Timeout | undefined;

  update(event: Extract<RunEvent, { type: "start" | "item" | "model" }>): void {
    if (event.type === "start") {
      for (const { contender, items } of event.work) {
        const row = this.#rows.get(contender) ?? { items: 0, done: 0, failed: 0 };
        this.#rows.set(contender, { ...row, items: row.items + items });
      }
      this.#started ||= performance.now();
      this.#timer ??= setInterval(() => this.#draw(), this.#isLive ? REDRAW_MS : LOG_MS).unref();
    } else if (event.type === "item") {
      const row = this.#rows.get(event.contender);
      if (row) row[event.answered ? "done" : "failed"]++;
      this.#costUsd = event.costUsd;
    } else if (event.state.kind === "stopped") {
      this.say(`${event.model} is stopped: ${event.state.failure.message}`);
    } else if (event.state.kind === "waiting" && event.state.failure) {
      this.say(`${event.model} waits ${duration(event.state.forMs / 1000)}: ${event.state.failure.message}`);
    }
  }

  /** Prints above the progress lines. */
  say(text: string): void {
    this.#erase();
    note(text);
  }

  end(): void {
    clearInterval(this.#timer);
    if (this.#isLive) this.#erase();
    else if (this.#rows.size > 0) this.#draw(false);
  }

  #erase(): void {
    if (this.#linesDrawn > 0) process.stderr.write(`\x1b[${this.#linesDrawn}A\x1b[J`);
    this.#linesDrawn = 0;
  }

  #draw(isRunning = true): void {
    const elapsed = (performance.now() - this.#started) / 1000;
    const rows = [...this.#rows];
    const room = this.#isLive ? Math.max(3, (process.stderr.rows || 24) - 3) : rows.length;
    const shown =
      rows.length > room ? rows.filter(([, row]) => row.done + row.failed < row.items).slice(0, room) : rows;
    const lines = table(
      shown.map(([contender, { items, done, failed }]) => {
        const filled = Math.floor((BAR_WIDTH * done) / items);
        const left = items - done - failed;
        return [
          contender,
          this.#isLive ? "█".repeat(filled) + "·".repeat(BAR_WIDTH - filled) : "",
          `${done}/${items}`,
          failed > 0 ? `${failed} unanswered` : "",
          isRunning && left > 0 && done > 0 ? `${duration((elapsed / (done + failed)) * left)} left` : "",
        ];
      }),
      "llrll",
    );
    const done = sum(rows.map(([, row]) => row.done));
    const all = sum(rows.map(([, row]) => row.items));
    if (isRunning)
      lines.push(
        `${done} of ${all} in ${duration(elapsed)}${this.#costUsd > 0 ? `, ${dollars(this.#costUsd)} so far` : ""}`,
      );
    this.#erase();
    // Wrapping is off meanwhile, since a line that wrapped would not be erased whole.
    const text = lines.map(printable).join("\n");
    process.stderr.write(this.#isLive ? `\x1b[?7l${text}\x1b[?7h\n` : `${text}\n`);
    if (this.#isLive) this.#linesDrawn = lines.length;
  }
}
