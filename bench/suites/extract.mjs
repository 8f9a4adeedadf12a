// A collection of one-line documents, read through the stand-in: whole, and after a kill -9 halfway.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { stringify } from "yaml";
import { CLI, folderWith, foliobench, report, times, withStandin } from "../support.mjs";
import { lineOf, range } from "../workloads.mjs";

export const onRequest = true;
export const needsShared = true;
const ANSWER = {
  author: "Keller, Anna",
  title: "Beiträge zur Geschichte der Stadt",
  date: "16. II. 1926",
  pages: 212,
  loans: [
    { reader: "Meier", due: "1931-05-02" },
    { reader: "Huber", due: "soon" },
  ],
};
const FIELDS = {
  author: "text",
  title: "fuzzy",
  date: "date",
  pages: "number",
  loans: { type: "rows", fields: { reader: "text", due: "date" } },
};

function collection(url, size, contender = "lab/reader") {
  return folderWith({
    "foliobench.yaml": stringify({ endpoints: { lab: url }, models: [contender] }),
    "benchmarks/cards/benchmark.yaml": stringify({ documents: "scans", truth: "truth", fields: FIELDS }),
    "benchmarks/cards/scans/card.txt": lineOf(0),
    "benchmarks/cards/truth/card.json": JSON.stringify({ ...ANSWER, loans: ANSWER.loans.slice(0, 1) }),
    ...Object.fromEntries(range(size).map((index) => [`box/card${index}.txt`, lineOf(index)])),
  });
}

const extracting = (out) => ["extract", "cards", "box", "--yes", "--out", out];

async function killHalfway(project, size, asked) {
  const child = spawn(process.execPath, [CLI, ...extracting("cards.csv")], { cwd: project, stdio: "ignore" });
  const closed = once(child, "close");
  while (child.exitCode === null && (await asked()) < size / 2) await sleep(100);
  child.kill("SIGKILL");
  await closed;
}

function requireRows(project, size) {
  const lines = readFileSync(join(project, "cards.csv"), "utf8").split("\n");
  const read = lines.filter((line) => line.includes(",read,")).length;
  if (read !== size) throw new Error(`${read} of ${size} documents are in the output`);
}

export async function run() {
  await withStandin(["--answer", JSON.stringify(ANSWER)], async ({ url, stats }) => {
    const small = await foliobench(collection(url, 5000), ...extracting("cards.csv"));
    report("5,000 documents", small);
    const size = 50_000;
    const project = collection(url, size);
    const whole = await foliobench(project, ...extracting("cards.csv"));
    requireRows(project, size);
    report("50,000 documents", whole, `${times(whole.cpu, small.cpu)} of a tenth (target 400 MB)`);
    for (const out of ["cards.jsonl", "cards.xlsx"])
      report(`50,000 stored answers as ${out}`, await foliobench(project, ...extracting(out)));

    const voted = collection(url, size, { vote: ["lab/a", "lab/b", "lab/c"] });
    report("50,000 documents, a vote of three", await foliobench(voted, ...extracting("cards.csv")));
    requireRows(voted, size);

    const before = (await stats()).requests;
    const asked = async () => (await stats()).requests - before;
    const killed = collection(url, size);
    await killHalfway(killed, size, asked);
    const resumed = await foliobench(killed, ...extracting("cards.csv"));
    requireRows(killed, size);
    report("the rest after a kill -9 halfway", resumed, `${(await asked()) - size} requests asked twice`);
  });
}
