import { folderWith, foliobench, measure, medianOf, report, times } from "../support.mjs";

const REPLIES = 13_152;
const options = { A: "Gothic", B: "Baroque", C: "Rococo", D: "Bauhaus" };
const REASONING = `Let's look at the picture step by step.

1. **The facade.** A tall front with curved gables and paired columns fills the frame. The windows are deeply set.
2. **The options.**
   - A. Gothic would need pointed arches and tracery, and there are none.
   - B. Baroque has movement, heavy ornament and strong contrasts of light.
   - C. Rococo is lighter, and mostly found indoors.
   - D. Bauhaus rejects ornament altogether.
3. **The setting.** The square and the fountain suggest a Catholic city of the seventeenth century.

`;
const ENDINGS = {
  "ending in [[X]]": (letter) => `So the answer is [[${letter}]]`,
  "ending in prose": (letter) => `Therefore, the correct answer is **${letter}. ${options[letter]}**.`,
  "explained after the answer": (letter) =>
    `The best answer is ${letter}. It agrees with the date, the place and the ornament that can be seen.`,
};

const answers = (ending) =>
  JSON.stringify(
    Array.from({ length: REPLIES }, (_, index) => ({
      id: `q${index}`,
      question: "In which style is this church built?",
      category: "Art",
      correct_answer: "B",
      options,
      results: { model: { output: REASONING + ending("ABCD"[index % 4]) } },
    })),
  );

const COPY = `const fs = require("fs"); fs.writeFileSync("b.json", JSON.stringify(JSON.parse(fs.readFileSync("a.json", "utf8")), null, 2))`;
const FLAGS = ["--input", "a.json", "--output", "b.json", "--accuracy-csv", "b.csv"];

export async function run() {
  for (const [name, ending] of Object.entries(ENDINGS)) {
    const cwd = folderWith({ "a.json": answers(ending) });
    const copying = await medianOf(3, () => measure(["-e", COPY], { cwd }));
    const grading = await medianOf(3, () => foliobench(cwd, "grade", ...FLAGS));
    if (!grading.stdout.includes(`(${REPLIES / 4}/${REPLIES})`)) throw new Error(`misread replies ${name}`);
    const remark = `${times(grading.cpu, copying.cpu)} copying the JSON; target under 1 s`;
    report(`grade 13,152 replies ${name}`, grading, remark);
  }
}
