import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { exportTo, init, run } from "../../dist/index.js";
import { withWorkspace } from "../../dist/operations/workspace.js";
import { marked, pdfOf, quarters, UPRIGHT } from "../media/documents.ts";
import { folderWith } from "../support/files.ts";

const jpeg = await marked().jpeg().toBuffer();
const pdf = pdfOf([{ jpeg }, { jpeg }, { jpeg }]);
const tiff = await sharp([jpeg, jpeg], { join: { animated: true } })
  .tiff()
  .toBuffer();
const pictures = (...names) => Object.fromEntries(names.map((name) => [name, jpeg]));

function projectOf(scans, settings = {}) {
  return folderWith({
    "benchmarks/b/benchmark.yaml": stringify({ documents: "scans", fields: { n: "text" }, ...settings }),
    ...Object.fromEntries(
      Object.entries(scans).map(([name, bytes]) => [`benchmarks/b/scans/${name}`, bytes]),
    ),
  });
}
const load = (...given) =>
  withWorkspace({ project: projectOf(...given) }, (workspace) => workspace.benchmark("b"));
const pagesOf = async (...given) =>
  Object.fromEntries(
    (await load(...given)).items.map(({ id, pages }) => [id, pages.map(({ index }) => index + 1)]),
  );

test("pages sort by number, and ids are NFC paths without extension", async () => {
  const { items } = await load(pictures("box/a_p10.jpg", "box/a_P2.JPG", "box/a_p01.jpeg", "Ba\u0302le.JPG"));
  expect(items.map(({ id, names }) => [id, names]).sort()).toEqual([
    ["Bâle", ["Bâle.JPG"]],
    ["box/a", ["box/a_p01.jpeg", "box/a_P2.JPG", "box/a_p10.jpg"]],
  ]);
});

test("item and pages choose the unit", async () => {
  const scans = { "x/book.pdf": pdf, "x/roll.tif": tiff, "photo.jpg": jpeg };
  expect(await pagesOf(scans)).toEqual({ photo: [1], "x/book": [1, 2, 3], "x/roll": [1, 2] });
  expect(await pagesOf(scans, { item: "folder", pages: 1 })).toEqual({ photo: [1], x: [1, 1] });
  expect(await pagesOf(scans, { item: "page", pages: "2-" })).toEqual({
    photo: [1],
    "x/book#2": [2],
    "x/book#3": [3],
    "x/roll#2": [2],
  });
});

test("a gap in the page numbers is pointed out", async () => {
  const { problems } = await load(pictures("a_p1.jpg", "a_p3.jpg", "b_p4.jpg", "b_p5.jpg"));
  expect(problems).toMatchObject([
    { severity: "warning", message: expect.stringContaining("before a_p3.jpg.") },
  ]);
});

test("sidecars are neither items nor pages, but data may be context or the documents themselves", async () => {
  const beside = {
    "a.xmp": "<x/>",
    "a.jpg.json": "{}",
    "a.xml": "<a/>",
    "list.XLSX": "PK",
    "plan.docx": "PK",
  };
  const { items, problems, context } = await load({ "a.jpg": jpeg, ...beside }, { context: "scans/a.xml" });
  expect([items.map(({ names }) => names), context.length]).toEqual([[["a.jpg"]], 1]);
  expect(problems).toMatchObject([{ severity: "warning", message: expect.stringContaining("plan.docx") }]);
  expect(await pagesOf({ "a.xml": "<a/>", "b.json": "{}" })).toEqual({ a: [1], b: [1] });
});

test("export pages writes upright PNG files with their sizes, and overwrites nothing", async () => {
  const turned = await sharp(jpeg).rotate(270).withMetadata({ orientation: 6 }).jpeg().toBuffer();
  const project = projectOf(
    { "x/book.pdf": pdf, "photo.jpg": turned, "cut.jpg": jpeg.subarray(0, 99) },
    { dpi: 144, pages: "1-2" },
  );
  const options = { project, format: "pages", out: join(project, "out") };
  const { files, summary, warnings } = await exportTo(options);
  expect(files.map((file) => relative(options.out, file))).toEqual([
    "photo.png",
    join("x", "book_p1.png"),
    join("x", "book_p2.png"),
  ]);
  expect(summary).toMatch(/book_p2.png {2}288 x 192 {2}0.0\d MiB/);
  expect([await quarters(readFileSync(files[0])), warnings.length]).toEqual([UPRIGHT, 1]);
  await expect(exportTo(options)).rejects.toThrow("there already");
  await expect(exportTo({ ...options, out: join(project, "benchmarks/b/scans/png") })).rejects.toThrow(
    "would become documents",
  );
});

test("a rotated photo scores as the upright one does", async () => {
  const sample = (path) =>
    readFileSync(new URL(`../../sample/project/benchmarks/pages/${path}`, import.meta.url));
  const scoreOf = async (turn, orientation) => {
    const photo = sharp(sample("scans/harbour.jpg"))
      .rotate(turn)
      .withMetadata({ orientation })
      .jpeg({ quality: 95 });
    const project = folderWith({
      "scans/a.jpg": await photo.toBuffer(),
      "gt/a.txt": sample("truth/harbour.txt"),
    });
    await init({ project, documents: "scans", truth: "gt" });
    return (await run({ project })).benchmarks[0].contenders[0].score;
  };
  const upright = await scoreOf(0, 1);
  expect(upright).toBeGreaterThan(0.95);
  expect(await scoreOf(270, 6)).toBeCloseTo(upright, 2);
}, 60_000);
