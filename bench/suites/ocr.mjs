// Tesseract on real scans: RISE's Fraktur pages and library cards.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { folderWith, foliobench, report, shared, withStandin } from "../support.mjs";

export const needsShared = true;
export const onRequest = true;

const RISE = shared("corpora/rise/benchmarks");
const transcription = {
  type: "transcription",
  ignore: ["line breaks", "hyphenation"],
  equate: { ſ: "s", "⸗": "-" },
};

function truthsOf(name, convert) {
  return readdirSync(join(RISE, name, "images")).map((image) => {
    const file = image.replace(/\.\w+$/, ".json");
    const truth = JSON.parse(readFileSync(join(RISE, name, "ground_truths", file), "utf8"));
    return [`benchmarks/${name}/truth/${file}`, JSON.stringify(convert(truth))];
  });
}

const BENCHMARKS = {
  fraktur_adverts: {
    fields: { text: transcription },
    convert: (truth) => ({
      text: Object.values(truth)
        .flat()
        .map(({ text }) => text)
        .join("\n"),
    }),
  },
  library_cards: {
    fields: {
      surname: { type: "fuzzy", pattern: "^\\W*(\\p{Lu}[\\p{L}-]+) ?," },
      year: { type: "number", pattern: "\\b(1[6-9]\\d\\d)\\b", empty: [0] },
    },
    convert: ({ response_text: { author, publication } }) => ({
      surname: author.last_name,
      year: publication.year ?? null,
    }),
  },
};

export async function run() {
  const project = folderWith(
    Object.fromEntries(
      Object.entries(BENCHMARKS).flatMap(([name, { fields, convert }]) => [
        [`benchmarks/${name}/benchmark.yaml`, stringify({ documents: "scans", truth: "truth", fields })],
        ...truthsOf(name, convert),
      ]),
    ),
  );
  for (const name in BENCHMARKS)
    cpSync(join(RISE, name, "images"), join(project, "benchmarks", name, "scans"), { recursive: true });
  const read = await foliobench(
    project,
    "run",
    ...["eng", "deu", "frk"].flatMap((language) => ["-m", `tesseract/${language}`]),
  );
  console.log(read.stdout);
  report("Three Tesseract contenders, 266 scans", read);

  await withStandin(["--strict"], async ({ url, stats }) => {
    writeFileSync(join(project, "foliobench.yaml"), stringify({ endpoints: { lab: url } }));
    const sent = await foliobench(project, "run", "-m", "lab/reader", "--yes");
    const { ok, badRequests } = await stats();
    report("The same scans to a strict server", sent, `${ok} answered, ${badRequests} malformed`);
  });
}
