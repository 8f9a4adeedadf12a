// Each command of a whole study, through the command line and the library, on a small and a large register.
// init, grade and view have suites of their own.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import sharp from "sharp";
import { stringify } from "yaml";
import { seededRandom } from "../../dist/support/random.js";
import { folderWith, foliobench, measure, report, times } from "../support.mjs";
import { MODELS, range } from "../workloads.mjs";

const CALL = fileURLToPath(new URL("../library-call.mjs", import.meta.url));
const NAMES = [
  "Anna Meier",
  "Jakob Frey",
  "Verena Suter",
  "Ulrich Gysin",
  "Maria Buser",
  "Hans Thommen",
  "Elsbeth Roth",
];
const FIELDS = {
  date: "date",
  remarks: "transcription",
  burials: { type: "rows", fields: { person: "name", age: "number", village: "fuzzy" } },
};

/** A page of a burial register. With `slips`, as a model misreads it. */
function pageOf(number, slips = () => false) {
  const random = seededRandom(number);
  const below = (limit) => Math.floor(random() * limit);
  return {
    date: `${1750 + below(100)}-0${1 + below(9)}-1${slips() ? 0 : 1 + (number % 9)}`,
    remarks: range(40)
      .map(() => `wort${below(500)}${slips() ? "n" : ""}`)
      .join(" "),
    burials: range(8)
      .map(() => ({
        person: NAMES[below(7)],
        age: below(90) + Number(slips()),
        village: `Dorf ${below(30)}`,
      }))
      .filter(() => !slips()),
  };
}

async function answer(request, response) {
  const body = await text(request);
  const [number, model] = [/page(\d+)/, /model(\d)/].map((pattern) => Number(pattern.exec(body)?.[1]));
  const random = seededRandom(number * 10 + model);
  const content = JSON.stringify(pageOf(number, () => random() < 0.02 * (model + 1)));
  const choices = [{ index: 0, finish_reason: "stop", message: { role: "assistant", content } }];
  const reply = {
    choices,
    usage: { prompt_tokens: 1200, completion_tokens: 300 },
    data: MODELS.map((id) => ({ id })),
  };
  response.setHeader("content-type", "application/json").end(JSON.stringify(reply));
}

/** A tenth more scans than there is truth for. */
async function registerFiles(url, items) {
  const files = {
    "foliobench.yaml": stringify({
      endpoints: { lab: url },
      models: MODELS.map((name) => `lab/${name}`),
      prices: Object.fromEntries(
        MODELS.map((name, at) => [`lab/${name}`, { input: 1 / (at + 1), output: 2 }]),
      ),
    }),
    "benchmarks/register/benchmark.yaml": stringify({
      documents: "../../scans",
      truth: "truth",
      prompt: "Read {{item}}.",
      fields: FIELDS,
    }),
  };
  for (const number of range(Math.round(1.1 * items))) {
    const pixels = Uint8Array.from({ length: 200 * 300 }, (_, at) => (at * (number + 1)) % 1009);
    files[`scans/page${number}a.jpg`] = await sharp(pixels, { raw: { width: 200, height: 300, channels: 1 } })
      .jpeg()
      .toBuffer();
    if (number < items)
      files[`benchmarks/register/truth/page${number}a.json`] = JSON.stringify(pageOf(number));
  }
  return files;
}

const benchmark = "register";
const best = MODELS.slice(0, 3).map((name) => `lab/${name}`);
/** The command's words, and the same as a library function with its options. */
const STEPS = [
  ["trust --yes", "trust"],
  ["check", "check"],
  ["models lab --all", "models", { providers: ["lab"], all: true }],
  ["run --dry-run", "run", { dryRun: true }],
  ["race register --yes", "race", { benchmark, yes: true }],
  ["run --yes", "run", { yes: true }],
  ["status", "status"],
  ["rank", "rank"],
  ["rank --by field", "rank", { by: "field" }],
  ["explain register page1a", "explain", { benchmark, item: "page1a" }],
  ["compare model0 model1", "compare", { a: "model0", b: "model1" }],
  ["recommend register", "recommend", { benchmark }],
  ["audit register", "audit", { benchmark }],
  [`draft register --yes -m ${best.join(" -m ")}`, "draft", { benchmark, yes: true, models: best }],
  [
    `extract register scans -o all.xlsx -y -m ${best[0]}`,
    "extract",
    { benchmark, documents: "scans", out: "all.xlsx", yes: true, model: best[0] },
  ],
  ["cite", "cite"],
  ["report", "report"],
  ["export xlsx -o results.xlsx", "exportTo", { format: "xlsx", out: "results.xlsx" }],
  ["export jsonl -o answers.jsonl", "exportTo", { format: "jsonl", out: "answers.jsonl" }],
  ["import answers.jsonl", "importFrom", { path: "answers.jsonl" }],
  ["discard", "discardAdhoc"],
];

export async function run() {
  const server = createServer(answer).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/v1`;
  const smaller = new Map();
  try {
    for (const items of [20, 1000]) {
      const files = await registerFiles(url, items);
      const [typed, called] = [folderWith(files), folderWith(files)];
      for (const [words, name, options = {}] of STEPS) {
        const command = await foliobench(typed, ...words.split(" "));
        const call = await measure([CALL, name, JSON.stringify(options)], { cwd: called });
        const growth = smaller.has(words) ? `; ${times(command.cpu, smaller.get(words))} of a fiftieth` : "";
        report(
          `${items} pages: ${words.slice(0, 36)}`,
          command,
          `library ${times(call.cpu, command.cpu)}${growth}`,
        );
        smaller.set(words, command.cpu);
      }
    }
  } finally {
    server.close();
  }
}
