// Scores one large answer, and prints the time of that alone. The argument is table or text.
import { createScorer } from "../dist/scoring/scorer.js";

let state = 1871;
function below(limit) {
  state = (state * 48_271) % 2_147_483_647;
  return state % limit;
}
const letters = (length) => Array.from({ length }, () => "eeennrriistadhulgco  "[below(21)]).join("");
const misread = (text) => text.replace(/./g, (letter) => (below(20) === 0 ? letters(below(3)) : letter));

function table() {
  const fields = { name: { type: "fuzzy" }, place: { type: "text" }, year: { type: "number" } };
  const rows = Array.from({ length: 500 }, () => ({
    name: letters(30),
    place: letters(8),
    year: 1800 + below(100),
  }));
  const read = rows.slice(10).map((row) => ({ ...row, name: misread(row.name), place: misread(row.place) }));
  return [{ type: "rows", fields }, rows, read.reverse()];
}

function text() {
  const page = letters(50_000);
  return [{ type: "transcription" }, page, misread(page)];
}

const [field, truth, answer] = { table, text }[process.argv[2]]();
const [started, startedAt] = [process.cpuUsage(), performance.now()];
const scorer = createScorer({ x: field });
const { score } = scorer.score(scorer.prepare({ x: truth }), { x: answer });
const { user, system } = process.cpuUsage(started);
console.log(
  JSON.stringify({ score, cpu: (user + system) / 1e6, wall: (performance.now() - startedAt) / 1000 }),
);
