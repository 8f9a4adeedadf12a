import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { csvLines } from "../../dist/formats/tables/write-csv.js";
import { loadBoards } from "../../dist/operations/boards.js";
import { attemptsOf } from "../../dist/operations/results/attempts.js";
import { scorerOf } from "../../dist/operations/results/default-scoring.js";
import { withWorkspace } from "../../dist/operations/workspace.js";
import { groupBy } from "../../dist/support/collections.js";
import { seededRandom, shuffled } from "../../dist/support/random.js";
import { folderWith, foliobench, report, shared, withStandin } from "../support.mjs";

export const needsShared = true;

const SEEDS = [1, 2, 3];
const SHARE_PLANTED = 0.05;
const CASES = [
  ["library_cards", []],
  ["library_cards", ["T0420", "T0144", "T0161"]],
  ["library_cards", ["T0147", "T0161", "T0159"]],
  ["company_lists", []],
  ["bibliographic_data", []],
];

const pick = (list, random) => list[Math.floor(random() * list.length)];
const sameType = (text, value) => (typeof value === "number" ? Number(text) : text);

/** Each gives a wrong value, or undefined where it does not fit the cell. */
const SLIPS = {
  typo({ truth, declared }, random) {
    const at = pick([...String(truth).matchAll(/[a-y]/g)], random)?.index;
    if (at === undefined || !["text", "fuzzy", "exact", "transcription"].includes(declared.type)) return;
    return truth.slice(0, at) + pick(["", "z", truth[at].repeat(2)], random) + truth.slice(at + 1);
  },
  "swapped digits"({ truth, declared }, random) {
    const text = String(truth);
    const at = pick([...text.matchAll(/(\d)(?!\1)(?=[1-9])/g)], random)?.index;
    if (at === undefined || declared.type === "date") return;
    return sameType(text.slice(0, at) + text[at + 1] + text[at] + text.slice(at + 2), truth);
  },
  blanked: () => null,
  "wrong row"({ truth }, random, column) {
    const plain = (value) =>
      String(value)
        .toLowerCase()
        .replace(/[^\p{L}\d]|in-/gu, "");
    const others = column.filter((other) => plain(other.truth) !== plain(truth));
    return pick(others, random)?.truth;
  },
};

/** The truth, and its filled cells that more than half of the readable answers have right. */
function wellRead(project, benchmark, models) {
  return withWorkspace({ project }, async (workspace) => {
    const [board] = (await loadBoards(workspace, { benchmarks: [benchmark], models })).boards;
    const [cells, answers] = [new Map(), new Map()];
    for (const entry of board.entries) {
      for (const { item, outcome } of attemptsOf(board, entry, workspace.store.ledger())) {
        const reading = outcome.result?.read();
        if (reading?.outcome !== "read" || board.absent.has(item)) continue;
        answers.set(item.id, (answers.get(item.id) ?? 0) + 1);
        for (const cell of scorerOf(board).explain(item, reading.values)) {
          if (cell.class !== "right") continue;
          const key = JSON.stringify([item.id, cell.path]);
          cells.set(key, { ...cell, item: item.id, right: (cells.get(key)?.right ?? 0) + 1 });
        }
      }
    }
    const kept = [...cells.values()].filter(({ item, right }) => 2 * right > answers.get(item));
    return { truth: board.truth.values, cells: kept };
  });
}

/** Writes the slips as corrections, which override the truth. */
function plant(file, { truth, cells }, random) {
  const columns = groupBy(cells, ({ path }) => path.filter((step) => typeof step === "string").join());
  const columnOf = new Map([...columns.values()].flatMap((column) => column.map((cell) => [cell, column])));
  const copy = structuredClone(truth);
  const kinds = Object.keys(SLIPS);
  const planted = [];
  for (const [turn, cell] of shuffled(cells, random).entries()) {
    if (planted.length >= Math.max(8, SHARE_PLANTED * cells.length)) break;
    const kind = kinds[turn % kinds.length];
    const value = SLIPS[kind](cell, random, columnOf.get(cell));
    if (value === undefined) continue;
    cell.path.slice(0, -1).reduce((part, step) => part[step], copy.get(cell.item))[cell.path.at(-1)] = value;
    planted.push({ ...cell, kind });
  }
  const rows = planted.map(({ item, field }) => [item, field, copy.get(item)[field]]);
  writeFileSync(file, csvLines([["item", "field", "value"], ...rows]));
  return planted;
}

/** Drafts a collection with three models, confirms it all, and audits it. */
function timeDrafting(size) {
  return withStandin(["--answer", '{"title":"A title","place":"Basel"}'], async ({ url }) => {
    const models = ["lab/alpha", "lab/beta", "lab/gamma"];
    const cwd = folderWith({
      "foliobench.yaml": JSON.stringify({ endpoints: { lab: url }, models }),
      "benchmarks/cards/benchmark.yaml": "documents: scans\nfields: { title: text, place: text }",
      ...Object.fromEntries(
        Array.from({ length: size }, (_, n) => [`benchmarks/cards/scans/${n}.txt`, `card ${n}`]),
      ),
    });
    const flags = models.flatMap((model) => ["-m", model]);
    report(`draft ${size} items with 3 models`, await foliobench(cwd, "draft", "cards", "--yes", ...flags));
    const sheet = join(cwd, "benchmarks/cards/model-drafts.csv");
    writeFileSync(sheet, readFileSync(sheet, "utf8").replace(/^(\d+),,/gm, "$1,yes,"));
    for (const command of ["rank", "audit", "cite"])
      report(`${command} them`, await foliobench(cwd, command, "cards"));
  });
}

export async function run() {
  for (const size of [500, 5000]) await timeDrafting(size);
  const cwd = folderWith();
  await foliobench(cwd, "import", shared("corpora/rise"));
  for (const [benchmark, models] of CASES) {
    const file = join(cwd, "benchmarks", benchmark, "corrections.csv");
    const known = await wellRead(cwd, benchmark, models);
    const slips = [];
    let last;
    for (const seed of SEEDS) {
      const planted = plant(file, known, seededRandom(seed));
      last = await foliobench(cwd, "audit", benchmark, ...models.flatMap((id) => ["-m", id]), "--json");
      const { suspects } = JSON.parse(last.stdout);
      for (const { item, path, kind } of planted) {
        const isAt = (one) => one.item === item && one.path.every((step, at) => step === path[at]);
        slips.push({ kind, isFound: suspects.some(isAt) });
      }
    }
    rmSync(file);
    const found = (some) => `${some.filter(({ isFound }) => isFound).length}/${some.length}`;
    const kinds = [...groupBy(slips, ({ kind }) => kind)].map(([kind, some]) => `${kind} ${found(some)}`);
    const name = `audit ${benchmark}, ${JSON.parse(last.stdout).models.length} models`;
    report(name, last, `finds ${found(slips)} (${kinds.join(", ")}); target 80%`);
  }
}
