import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import sharp from "sharp";
import { folderWith, foliobench, measure, report, times } from "../support.mjs";

const sample = (path) => readFileSync(new URL(`../../sample/project/benchmarks/${path}`, import.meta.url));
const script = (code, ...args) => measure(["--input-type=module", "-e", code, ...args]);

const HASH_ALL = `import { createHash } from "node:crypto"; import { readdirSync, readFileSync } from "node:fs";
  const folder = process.argv[1];
  for (const name of readdirSync(folder)) createHash("sha256").update(readFileSync(folder + "/" + name)).digest();`;

const PREPARE_ALL = `import { openMedia } from "${new URL("../../dist/media/media.js", import.meta.url)}";
  const [folder, dpi] = process.argv.slice(1);
  const media = openMedia(folder + "/cache" + dpi);
  const [file] = await media.inspect([folder + "/book.pdf"]);
  await Promise.all(file.pages.map(async (_, index) => void (await media.prepare({ file, index }, { dpi: Number(dpi) || undefined }, {}))));
  await media.close();`;

async function checking(count) {
  const card = sample("cards/scans/card_01.jpg");
  const ids = Array.from({ length: count }, (_, at) => `card_${at}`);
  const project = folderWith({
    "foliobench.yaml": "endpoints: { lab: http://127.0.0.1:8000/v1 }\nmodels: [lab/reader]\n",
    "benchmarks/cards/benchmark.yaml":
      "documents: ../../scans\ntruth: ../../truth.csv\nfields: { author: name, year: date }\n",
    "truth.csv": `file,author,year\n${ids.map((id, at) => `${id},Anna Meier,${1800 + (at % 200)}\n`).join("")}`,
    ...Object.fromEntries(ids.map((id) => [`scans/${id}.jpg`, Buffer.concat([card, Buffer.from(id)])])),
  });
  // The facts of a file that was only just written are not cached.
  await sleep(2100);
  return {
    first: await foliobench(project, "check"),
    again: await foliobench(project, "check"),
    init: await foliobench(project, "init", "more", "--documents", "scans", "--truth", "truth.csv"),
    hashing: await script(HASH_ALL, join(project, "scans")),
  };
}

/** A4 pages, each one JPEG scan at 300 dpi. */
async function scannedPdf(pages) {
  const scan = await sharp(sample("pages/scans/harbour.jpg"))
    .resize(2480, 3508, { fit: "fill" })
    .toColourspace("srgb")
    .jpeg()
    .toBuffer();
  const stream = (entries, data) => `<< ${entries} /Length ${data.length} >>\nstream\n${data}\nendstream`;
  const image = stream(
    "/Subtype /Image /Width 2480 /Height 3508 /BitsPerComponent 8 /ColorSpace /DeviceRGB /Filter /DCTDecode",
    scan.toString("latin1"),
  );
  const numbers = Array.from({ length: pages }, (_, at) => 4 + 2 * at);
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages} /Kids [${numbers.map((n) => `${n} 0 R`).join(" ")}] >>`,
    stream("", "q 595 0 0 842 0 0 cm /Scan Do Q"),
    ...numbers.flatMap((n) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents 3 0 R /Resources << /XObject << /Scan ${n + 1} 0 R >> >> >>`,
      image,
    ]),
  ];
  let [body, table] = ["%PDF-1.4\n", `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`];
  for (const [at, object] of objects.entries()) {
    table += `${String(body.length).padStart(10, "0")} 00000 n \n`;
    body += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${body.length}\n%%EOF\n`;
  return folderWith({ "book.pdf": Buffer.from(body + table + trailer, "latin1") });
}

export async function run() {
  const [small, large] = [await checking(1000), await checking(10_000)];
  const growth = (step) => `${times(large[step].cpu, small[step].cpu)} of 1,000 (at most 10x)`;
  report(
    "check, 10,000 scans",
    large.first,
    `${times(large.first.cpu, large.hashing.cpu)} of hashing them; ${growth("first")}; target 10 s`,
  );
  report("check, 10,000 scans, unchanged", large.again, `${growth("again")}; target 2 s`);
  report("init, 10,000 scans and rows, already inspected", large.init, growth("init"));

  const booklet = await scannedPdf(40);
  const [short, long] = [
    await script(PREPARE_ALL, booklet, "0"),
    await script(PREPARE_ALL, await scannedPdf(400), "0"),
  ];
  const rate = (pages, { wall }) => `${(pages / wall).toFixed(1)} pages/s`;
  report(
    "prepare a 400-page scanned PDF",
    long,
    `${rate(400, long)}; ${times(long.cpu, short.cpu)} of 40 pages; target 8 pages/s, 600 MB`,
  );
  const drawn = await script(PREPARE_ALL, booklet, "200");
  report(
    "draw 40 of its pages at dpi: 200",
    drawn,
    `${rate(40, drawn)}; ${times(drawn.cpu, short.cpu)} of taking their scans`,
  );
}
