import { setImmediate as nextTurn } from "node:timers/promises";
import type { Answer, AnswerRecord, ImportedRun, Ledger } from "../answers/answer.ts";
import type { Contender } from "../benchmark/contender.ts";
import { obtain } from "../support/collections.ts";
import { Batches } from "./batches.ts";
import { type Database, openDatabase, type StoredText, storedText, textIn } from "./database.ts";

/** In the order of `Row`. */
const DETAILS =
  "generation, repeat, at, id, kind, cause, inputTokens, outputTokens, costUsd, seconds, text, adhoc";
const IN_KEY_ORDER = "ORDER BY setup, input, generation, repeat, at, id";

type Figure = number | null;
type Row = [
  number,
  number,
  string,
  string,
  Answer["kind"],
  Answer["cause"],
  Figure,
  Figure,
  Figure,
  Figure,
  StoredText,
  number,
];
export type RecordRow = Omit<Answer, "adhoc"> & { adhoc: number; provenance: string };

export interface LedgerView {
  /** Count ad-hoc answers too, as a run does so as not to pay for them again. */
  adhoc?: boolean;
  /** Look at history: the newest generation up to this one. */
  generation?: number;
}

export class Store {
  readonly file: string;
  readonly database: Database;
  readonly batches: Batches;
  readonly #arrived: AnswerRecord[] = [];
  #written: Promise<void> | undefined;

  constructor(file: string) {
    this.file = file;
    this.database = openDatabase(file);
    this.batches = new Batches(this.database);
  }

  /** Stores the records that are not there yet, all or none, and returns how many those were. */
  add(records: Iterable<AnswerRecord>): number {
    const { database } = this;
    const insert = `INSERT OR IGNORE INTO answers (setup, input, ${DETAILS}, provenance) VALUES (${"?, ".repeat(14)}?)`;
    return database.transaction(() => {
      let added = 0;
      for (const record of records) {
        const { setup, input, provenance } = record;
        added += database.run(insert, setup, input, ...rowOf(record), JSON.stringify(provenance));
        const { imported } = provenance;
        if (imported) {
          const run = JSON.stringify(imported);
          database.run("INSERT OR IGNORE INTO importedRuns VALUES (?, ?, ?)", setup, imported.benchmark, run);
        }
      }
      return added;
    });
  }

  /** As `add`, in one transaction with whatever else arrives in this turn of the event loop. */
  addSoon(record: AnswerRecord): Promise<void> {
    this.#arrived.push(record);
    this.#written ??= nextTurn().then(() => {
      this.#written = undefined;
      this.add(this.#arrived.splice(0));
    });
    return this.#written;
  }

  ledger({ adhoc = false, generation: asOf }: LedgerView = {}): Ledger {
    const started = new Map<string, Map<string, number>>();
    const select = `SELECT ${DETAILS} FROM answers WHERE setup = ? AND input = ? ${adhoc ? "" : "AND NOT adhoc"} ${IN_KEY_ORDER}`;
    return (setup, input) => {
      const all = this.database.lists<Row>(select, setup, input).map((row) => answerOf(setup, input, row));
      const generation =
        asOf === undefined
          ? Math.max(
              all.at(-1)?.generation ?? 1,
              obtain(started, setup, () => this.#started(setup)).get(input) ?? 1,
            )
          : (all.findLast((answer) => answer.generation <= asOf)?.generation ?? asOf);
      return { generation, answers: countedIn(all, generation) };
    };
  }

  /** Differs whenever anything that a ranking rests on has changed. `answers` is at least their number. */
  revision(): { answers: number; mark: string } {
    const [row = []] = this.database.lists<(number | string | null)[]>(`SELECT
      (SELECT max(rowid) FROM answers),
      (SELECT at || id FROM answers ORDER BY rowid DESC LIMIT 1),
      (SELECT count(*) FROM answers WHERE adhoc),
      (SELECT total(generation) FROM generations),
      (SELECT group_concat(declaration ORDER BY benchmark, id) FROM entrants)`);
    return { answers: Number(row[0]), mark: JSON.stringify(row) };
  }

  #started(setup: string): Map<string, number> {
    const select = "SELECT input, generation FROM generations WHERE setup = ?";
    const rows = this.database.all<{ input: string; generation: number }>(select, setup);
    return new Map(rows.map(({ input, generation }) => [input, generation]));
  }

  /** Makes the answers to these inputs history, so that they are asked again. */
  startGeneration(setup: string, inputs: ReadonlySet<string>): void {
    const ledger = this.ledger();
    let newest = 0;
    for (const input of inputs) {
      const { generation, answers } = ledger(setup, input);
      newest = Math.max(newest, answers.length > 0 ? generation : generation - 1);
    }
    for (const input of inputs) {
      this.database.run("INSERT OR REPLACE INTO generations VALUES (?, ?, ?)", setup, input, newest + 1);
    }
  }

  /** The whole of one stored answer. */
  recordOf({ setup, input, id }: Answer): AnswerRecord | undefined {
    const select = `SELECT * FROM answers WHERE setup = ? AND input = ? AND id = ?`;
    return this.database.all<RecordRow>(select, setup, input, id).map(recordOf)[0];
  }

  /** Every record of one setup, or of all, in an order that does not depend on when they were added. */
  *records(setup?: string): Iterable<AnswerRecord> {
    const [filter, ...parameters] = setup === undefined ? [""] : ["WHERE setup = ?", setup];
    const select = `SELECT * FROM answers ${filter} ${IN_KEY_ORDER}`;
    for (const row of this.database.each<RecordRow>(select, ...parameters)) yield recordOf(row);
  }

  inputsOf(setup: string): string[] {
    const select = "SELECT DISTINCT input FROM answers WHERE setup = ?";
    return this.database.all<{ input: string }>(select, setup).map(({ input }) => input);
  }

  hasAnswers(setup: string): boolean {
    return this.database.lists("SELECT 1 FROM answers WHERE setup = ? LIMIT 1", setup).length > 0;
  }

  replyCount(setup: string): number {
    const select = "SELECT count(*) AS replies FROM answers WHERE setup = ? AND kind != 'failed'";
    return this.database.all<{ replies: number }>(select, setup)[0]?.replies ?? 0;
  }

  /** Lets ad-hoc answers count, once an ordinary run needs them. */
  adopt(answers: Answer[]): void {
    for (const { setup, input, id } of answers) {
      this.database.run(
        "UPDATE answers SET adhoc = 0 WHERE setup = ? AND input = ? AND id = ?",
        setup,
        input,
        id,
      );
    }
  }

  discardAdhoc(): number {
    return this.database.run("DELETE FROM answers WHERE adhoc");
  }

  remember(benchmark: string, contender: Contender): void {
    const declaration = JSON.stringify(contender);
    this.database.run(
      "INSERT OR REPLACE INTO entrants VALUES (?, ?, ?)",
      benchmark,
      contender.id,
      declaration,
    );
  }

  forget(benchmark: string, id: string): void {
    this.database.run("DELETE FROM entrants WHERE benchmark = ? AND id = ?", benchmark, id);
  }

  entrants(benchmark: string): Contender[] {
    const select = "SELECT declaration FROM entrants WHERE benchmark = ? ORDER BY id";
    return this.database
      .all<{ declaration: string }>(select, benchmark)
      .map((row) => JSON.parse(row.declaration));
  }

  importedRuns(benchmark: string): { setup: string; run: ImportedRun }[] {
    const select = "SELECT setup, run FROM importedRuns WHERE benchmark = ? ORDER BY setup";
    const rows = this.database.all<{ setup: string; run: string }>(select, benchmark);
    return rows.map(({ setup, run }) => ({ setup, run: JSON.parse(run) }));
  }

  /** How much of a worker's file is in the store. */
  mergedBytes(name: string): number {
    return (
      this.database.all<{ bytes: number }>("SELECT bytes FROM merged WHERE name = ?", name)[0]?.bytes ?? 0
    );
  }

  setMergedBytes(name: string, bytes: number): void {
    this.database.run("INSERT OR REPLACE INTO merged VALUES (?, ?)", name, bytes);
  }

  /** Whether this very reply is stored. */
  has({ setup, input, id }: Pick<Answer, "setup" | "input" | "id">): boolean {
    return (
      this.database.all("SELECT 1 FROM answers WHERE setup = ? AND input = ? AND id = ?", setup, input, id)
        .length > 0
    );
  }

  close(): void {
    this.database.close();
  }
}

/** One generation's answers. Where colleagues both asked a request, the earlier reply counts, and only its cost. */
function countedIn(answers: Answer[], wanted: number): Answer[] {
  // A filtered list reserves room for 17 members, which a million of them cannot afford.
  if (answers.length === 1 && answers[0]?.generation === wanted) return answers;
  let answeredRepeat = -1;
  return answers.filter(({ generation, repeat, kind }) => {
    if (generation !== wanted || kind === "failed") return generation === wanted;
    const isFirst = repeat !== answeredRepeat;
    answeredRepeat = repeat;
    return isFirst;
  });
}

function rowOf(answer: Answer): Row {
  const { generation, repeat, at, id, kind, cause, inputTokens, outputTokens, costUsd, seconds, text } =
    answer;
  return [
    generation,
    repeat,
    at,
    id,
    kind,
    cause,
    inputTokens,
    outputTokens,
    costUsd,
    seconds,
    storedText(text),
    Number(answer.adhoc),
  ];
}

function answerOf(setup: string, input: string, row: Row): Answer {
  const [generation, repeat, at, id, kind, cause, inputTokens, outputTokens, costUsd, seconds, text, adhoc] =
    row;
  return {
    setup,
    input,
    generation,
    repeat,
    at,
    id,
    kind,
    cause,
    inputTokens,
    outputTokens,
    costUsd,
    seconds,
    text: textIn(text),
    adhoc: adhoc === 1,
  };
}

export function recordOf(row: RecordRow): AnswerRecord {
  return { ...row, text: textIn(row.text), adhoc: row.adhoc === 1, provenance: JSON.parse(row.provenance) };
}
