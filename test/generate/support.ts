import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { stringify } from "yaml";
import { generate } from "../../dist/index.js";
import { picture } from "../questions/support.ts";
import { folderWith } from "../support/files.ts";
import { completion, serve } from "../support/servers.ts";

const question = (text, right, picture = "a temple") => ({
  question: text,
  right,
  wrong: ["=Mughal", "3/4", 'Gothic, or "pointed"'],
  explanation: "The passage says so.\nSee the roof.",
  picture,
});

/** Blind, the model knows the answers to questions that start with "Obviously". */
const DRAFTS = [
  question("Which dynasty built this façade?", "Chola"),
  question("Which dynasty built this facade ?", "Chola"),
  question("Obviously, which god is carved here?", "Shiva"),
  question("Obviously and always, which stone is this?", "Granite"),
  question("Which coin is shown?", "Fanam", "a coin"),
];
const RIGHT = DRAFTS.map(({ right }) => right);
const rightLetter = ({ options }) => Object.keys(options).find((letter) => RIGHT.includes(options[letter]));

const STEPS = {
  Summarise: ({ passages }) => ({
    summary: "Temples.",
    ratings: Object.entries(passages).map(([number, text]) => {
      const mark = text.startsWith("Contents") ? 1 : 5;
      return { passage: Number(number), density: mark, uniqueness: mark, coherence: mark };
    }),
  }),
  Describe: () => ({ description: "A temple." }),
  Draft: () => ({ questions: DRAFTS }),
  Match: ({ needs }) => ({ picture: needs === "a temple" ? 1 : 0 }),
  Answer: (asked) => ({ letter: asked.question.startsWith("Obviously") ? rightLetter(asked) : "?" }),
  Look: (asked) => ({ letter: rightLetter(asked) }),
  Rewrite: ({ attempts }) => {
    const last = attempts.at(-1);
    return {
      ...last,
      question: last.right === "Granite" ? `${last.question}!` : "Which god is carved here?",
    };
  },
  Translate: ({ question, options }) => ({
    question: `译 ${question}`,
    options: options.map((text) => `译 ${text}`),
  }),
};

/** A project with texts, pictures and a scripted drafter. `interfere(step, material)` may reply in its place. */
export async function studio(interfere = () => undefined) {
  const steps = [];
  const { url, requests } = await serve(({ body: { messages } }) => {
    const step = /^\w+/.exec(messages[0].content)[0];
    const { content } = messages.at(-1);
    const material = JSON.parse(typeof content === "string" ? content : content[0].text);
    steps.push(step);
    return interfere(step, material) ?? completion(STEPS[step](material));
  });
  const project = folderWith({
    "foliobench.yaml": stringify({
      endpoints: { lab: `${url}/v1` },
      models: ["lab/writer"],
      prices: { "lab/writer": { input: 0, output: 100 } },
    }),
    "notes/contents.txt": "Contents: 1. Temples",
    "notes/temples.txt": "The Cholas built temples of granite for Shiva.",
    "photos/chola.png": await picture(),
  });
  const sources = {
    texts: [join(project, "notes")],
    pictures: [join(project, "photos")],
    count: 5,
    yes: true,
  };
  const path = (name) => join(project, "benchmarks/questions", name);
  const rows = () =>
    Papa.parse(readFileSync(path("drafts.csv"), "utf8"), { header: true, skipEmptyLines: true }).data;
  return {
    project,
    steps,
    requests,
    path,
    rows,
    draft: (options) => generate({ project, ...sources, ...options }),
    accept: () => generate({ project, accept: true }),
    /** Plays the expert, who changes cells of the first rows. */
    fillIn: (...changes) =>
      writeFileSync(
        path("drafts.csv"),
        Papa.unparse(rows().map((row, index) => ({ ...row, ...changes[index] }))),
      ),
    accepted: () => readFileSync(path("accepted.jsonl"), "utf8").split("\n").filter(Boolean).map(JSON.parse),
  };
}
