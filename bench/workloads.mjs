// The workloads on which foliobench is compared with its peers.
import sharp from "sharp";
import { stringify } from "yaml";
import { seededRandom } from "../dist/support/random.js";
import { folderWith } from "./support.mjs";

export const range = (length) => Array.from({ length }, (_, index) => index);
export const MODELS = range(5).map((index) => `model${index}`);
export const PROMPTS = range(6).map((index) => `Question ${index}: what does this page say?`);
export const lineOf = (index) => `Line ${index} of the register.`;

/** Grainy pages of about 0.6 MB, all different. */
export async function scanFiles(folder, count = 33) {
  const [width, height] = [1200, 1500];
  const files = {};
  for (const index of range(count)) {
    const random = seededRandom(index);
    const pixels = Uint8Array.from({ length: width * height }, () => 170 + random() * 56);
    files[`${folder}/scan${index}.jpg`] = await sharp(pixels, { raw: { width, height, channels: 1 } })
      .jpeg({ quality: 84 })
      .toBuffer();
  }
  return files;
}

function project(url, models, benchmark, files) {
  return folderWith({
    "foliobench.yaml": stringify({ endpoints: { lab: url }, models: models.map((name) => `lab/${name}`) }),
    "benchmarks/work/benchmark.yaml": stringify({ fields: { answer: "exact" }, ...benchmark }),
    ...files,
  });
}

/** 33 scans, 6 prompts and 5 models: 990 requests. */
export function scansProject(url, scans) {
  const prompts = Object.fromEntries(PROMPTS.map((prompt, index) => [`q${index}`, prompt]));
  const truth = `file,answer\n${range(33)
    .map((index) => `scan${index},ok\n`)
    .join("")}`;
  return project(
    url,
    MODELS,
    { documents: "../../scans", truth: "truth.csv", prompts },
    { ...scans, "benchmarks/work/truth.csv": truth },
  );
}

/** One-line items. */
export function textProject(url, count, models = MODELS.slice(0, 1)) {
  const items = range(count).map((index) =>
    JSON.stringify({ id: `line${index}`, variables: { line: lineOf(index) }, truth: { answer: "ok" } }),
  );
  return project(
    url,
    models,
    { items: "items.jsonl", prompt: "{{line}}" },
    { "benchmarks/work/items.jsonl": items.join("\n") },
  );
}
