import { writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { folderWith, foliobench, measure, medianOf, report, times } from "../support.mjs";

const [QUESTIONS, PICTURES] = [13152, 9725];
// About as long in each script as HSSBench's own questions and options.
const WORDS = {
  en: "Which of these holds",
  zh: "下列哪项正确",
  es: "¿Cuál de estas es cierta",
  fr: "Laquelle est donc vraie",
  ar: "أي مما يلي صحيح",
  ru: "Какое из них верно",
};

function question(number) {
  const wording = (words) => ({
    question: `${`${words} `.repeat(7)}${number}?`,
    options: Object.fromEntries([..."ABCD"].map((key) => [key, `${words} ${words} ${number}${key}`])),
  });
  return {
    id: `question-${String(number).padStart(27, "0")}`,
    pic_path: `${number % PICTURES}.png`,
    ...Object.fromEntries(Object.entries(WORDS).map(([language, words]) => [language, wording(words)])),
    correct_answer: "ABCD"[number % 4],
    category: `Category ${number % 6}`,
    type: [`Sub-field ${number % 45}`],
  };
}

export async function run() {
  const questions = Array.from({ length: QUESTIONS }, (_, number) => question(number));
  const source = folderWith({ "data-all.json": JSON.stringify(questions, null, 2) });
  const create = { width: 640, height: 480, channels: 3, background: "white" };
  const picture = await sharp({ create }).png({ palette: true }).toBuffer();
  for (let number = 0; number < PICTURES; number++) writeFileSync(join(source, `${number}.png`), picture);

  const project = folderWith({ "foliobench.yaml": "models: [openai/gpt-5-mini]\n" });
  const parse = 'JSON.parse(require("fs").readFileSync("data-all.json", "utf8"))';
  const parsed = await medianOf(3, () => measure(["-e", parse], { cwd: source }));
  report("Node parses data-all.json", parsed);
  const imported = await foliobench(project, "import", source);
  report("import 13,152 questions, 9,725 pictures", imported, `${times(imported.cpu, parsed.cpu)} parsing`);

  for (const name of ["plan the whole grid, pictures not yet seen", "plan the whole grid again"]) {
    const planned = await foliobench(project, "run", "--dry-run", "--json");
    const { unanswered } = JSON.parse(planned.stdout);
    if (unanswered !== QUESTIONS * 6 * 2) throw new Error(`${unanswered} requests were planned.`);
    report(name, planned, `${times(planned.cpu, parsed.cpu)} parsing; target 5 s, 400 MB`);
  }
}
