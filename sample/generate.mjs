// Draws the demo's scans and writes their truth: `npx tsc && node sample/generate.mjs`. Needs the DejaVu fonts.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import Papa from "papaparse";
import sharp from "sharp";
import { seededRandom } from "../dist/support/random.js";
import { CARDS, PAGES } from "./texts.mjs";

const random = seededRandom(1887);
const between = (low, high) => low + random() * (high - low);
const escaped = (text) => text.replaceAll("&", "&amp;");

function save(name, content) {
  const file = fileURLToPath(new URL(`project/benchmarks/${name}`, import.meta.url));
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}

/** Puts `ink` on stained paper. `wear`, from 0 to 1, is how much of the ink has flaked off. */
function scan({ width, height, paper, printed = "", ink, wear }) {
  const noise = (frequency) =>
    `<feTurbulence type="fractalNoise" baseFrequency="${frequency}" numOctaves="3" seed="${Math.floor(between(1, 9999))}"/>`;
  const spots = Array.from({ length: 9 }, () => {
    const [x, y, radius] = [between(0, width), between(0, height), between(4, 38)];
    return `<circle cx="${x}" cy="${y}" r="${radius}" fill="url(#spot)"/>`;
  });
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
    <filter id="mottle">${noise(0.007)}<feColorMatrix values="0 0 0 0 .36 0 0 0 0 .2 0 0 0 0 .05 0 0 0 .3 -.08"/></filter>
    <filter id="grain">${noise(0.6)}<feColorMatrix values="0 0 0 0 .2 0 0 0 0 .12 0 0 0 0 .05 0 0 0 .25 -.07"/></filter>
    <filter id="worn">${noise(0.33)}<feColorMatrix values="0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 4 ${-0.6 - 0.75 * wear}"/>
      <feComposite in="SourceGraphic" operator="in"/></filter>
    <radialGradient id="spot"><stop stop-color="#96602a" stop-opacity=".3"/><stop offset="1" stop-color="#96602a" stop-opacity="0"/></radialGradient>
    <radialGradient id="edge" r=".75"><stop offset=".6" stop-color="#7a5424" stop-opacity="0"/><stop offset="1" stop-color="#7a5424" stop-opacity=".3"/></radialGradient>
    <rect width="100%" height="100%" fill="${paper}"/>
    <rect width="100%" height="100%" filter="url(#mottle)"/>
    <rect width="100%" height="100%" filter="url(#grain)"/>
    ${spots.join("")}${printed}
    <g filter="url(#worn)" fill="#241c16" transform="rotate(${between(-0.7, 0.7)} ${width / 2} ${height / 2})">${ink}</g>
    <rect width="100%" height="100%" fill="url(#edge)"/>
  </svg>`;
  return sharp(Buffer.from(svg)).blur(0.6).jpeg({ quality: 72, mozjpeg: true }).toBuffer();
}

/** As from a typewriter: each letter a little out of line, and struck with its own force. */
function typed(text, left, baseline) {
  const letters = [...text].map(
    (letter, at) =>
      `<text x="${left + at * 18}" y="${baseline + between(-0.9, 0.9)}" opacity="${between(0.7, 1)}">${escaped(letter)}</text>`,
  );
  return `<g font-family="DejaVu Sans Mono" font-size="30">${letters.join("")}</g>`;
}

function card([shelfmark, title, place, year, pages]) {
  const titleLines = title.match(/\S.{0,31}(?= |$)/g);
  const ink = [
    typed(`Sign. ${shelfmark}`, 150, 84),
    ...titleLines.map((line, at) => typed(line, 150, 190 + at * 46)),
    typed(`${place}, ${year}.`, 150, 330),
    typed(`${pages} pp.`, 150, 376),
  ];
  const printed = `<path d="M0 116H900M112 0V540" stroke="#c0574a" stroke-width="2" opacity=".4"/>
    <circle cx="450" cy="486" r="17" fill="#b3a382"/>`;
  const paper = ["#f0e6cc", "#ece0c0", "#f2ead6"][Math.floor(between(0, 3))];
  return scan({ width: 900, height: 540, paper, printed, ink: ink.join(""), wear: between(0.5, 1) });
}

function page(text) {
  const [heading, ...lines] = text.split("\n").map(escaped);
  const ink = `<g font-family="DejaVu Serif" font-size="26">
    <text x="480" y="130" font-size="36" font-weight="bold" text-anchor="middle">${heading}</text>
    ${lines.map((line, at) => `<text x="100" y="${220 + at * 46}">${line}</text>`).join("")}</g>`;
  return scan({ width: 960, height: 600, paper: "#f1e9d6", ink, wear: between(0.8, 1.1) });
}

const rows = [];
for (const [at, entry] of CARDS.entries()) {
  const file = `card_${String(at + 1).padStart(2, "0")}.jpg`;
  save(`cards/scans/${file}`, await card(entry));
  rows.push([file, ...entry]);
}
const fields = ["file", "shelfmark", "title", "place", "year", "pages"];
save("cards/truth.csv", `${Papa.unparse({ fields, data: rows }, { newline: "\n" })}\n`);

for (const [name, texts] of Object.entries(PAGES)) {
  for (const [at, text] of texts.entries())
    save(`pages/scans/${name}${texts.length > 1 ? `_p${at + 1}` : ""}.jpg`, await page(text));
  save(`pages/truth/${name}.txt`, `${texts.join("\n\n")}\n`);
}
