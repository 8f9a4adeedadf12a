import { existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import sharp from "sharp";
import { expect, test } from "vitest";
import { foliobench } from "../support/cli.ts";
import { folderWith, writeFiles } from "../support/files.ts";
import { answeredCards, cards, describeInChromium, MARKUP, press, scanWidth, textAt } from "./support.ts";

describeInChromium("report", (open) => {
  test("opens from any folder on disk, with its scans or without, and saves its charts", async () => {
    const project = await answeredCards();
    expect((await foliobench(project, "report")).stdout).toContain("contains your scans");
    const moved = join(folderWith(), "a report #1");
    renameSync(join(project, "report"), moved);
    const url = pathToFileURL(join(moved, "index.html")).href;
    const page = await open(url, { offline: true });
    await textAt(page, "footer").toContain("This report contains scans.");
    await textAt(page, "tbody .score").toBe("0.833");

    const saved = async (format) => {
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        press(page, `Save Cost against score as ${format}`),
      ]);
      return readFileSync(await download.path());
    };
    expect(String(await saved("CSV"))).toMatch(/"lab\/careful",0\.28,0\.8333/);
    expect(String(await saved("SVG"))).toMatch(/^<svg.*<metadata>"contender"/s);
    expect(await sharp(await saved("PNG")).metadata()).toMatchObject({ format: "png", width: 2280 });

    await page.goto(`${url}#/compare?board=cards&first=lab/sloppy&second=lab/careful`);
    await textAt(page, ".verdict").toContain("lab/careful is 0.333 ahead of lab/sloppy");
    await page.goto(`${url}#/item?board=cards&show=disputed`);
    await textAt(page, "h1").toBe("card2");
    await page.goto(`${url}#/item?board=cards&item=card1&contender=lab/sloppy`);
    await page.reload();
    await textAt(page, ".cells .text.answer").toBe(MARKUP);
    expect(await scanWidth(page)).toBe(300);
    expect(await page.getByRole("button", { name: "Edit" }).count()).toBe(0);

    await foliobench(project, "report", "--out", moved, "--no-scans");
    expect(readdirSync(join(moved, "scans"))).toEqual([]);
    await page.reload();
    await textAt(page, "footer").toContain("contains no scans");
    await textAt(page, ".scan").toContain("leaves the scans out");
  });

  test("as one file holds the rankings, and no truth or reply", async () => {
    const project = await answeredCards();
    await foliobench(project, "report", "--out", "summary.html");
    expect(readFileSync(join(project, "summary.html"), "utf8")).not.toMatch(/Zürich|Ziirich|127\.0\.0\.1/);
    const page = await open(pathToFileURL(join(project, "summary.html")).href);
    await page.getByRole("link", { name: "Details" }).click();
    await textAt(page, "tbody .score").toBe("0.833");
    await page.getByRole("link", { name: "About" }).click();
    await textAt(page, ".about p").toBe(MARKUP);
  });

  test("is what the demo ends with", async () => {
    const folder = folderWith();
    const { stdout, status } = await foliobench(folder, "demo");
    const index = join("foliobench-demo", "report", "index.html");
    expect([status, stdout.trimEnd().endsWith(index)]).toEqual([0, true]);
    const page = await open(pathToFileURL(join(folder, index)).href);
    await textAt(page, "table.ranking").toContain("tesseract/deu");
  }, 300_000);
});

test("tables keep names as text, and no report replaces the user's own files", async () => {
  const project = await cards({ config: { models: [{ id: "a_b", model: "lab/careful" }] } });
  writeFiles(project, { "notes/index.html": "mine" });
  const [, , taken, within] = await Promise.all(
    ["t.md", "t.tex", "notes", "benchmarks/cards/report"].map((out) =>
      foliobench(project, "report", "--out", out),
    ),
  );
  expect(readFileSync(join(project, "t.md"), "utf8")).toMatch(
    /\| 1 \| a\\_b \| 0\.833 \| 0\.\d+–\S+ \| 3 \| \\\$0\.28 \|/,
  );
  expect(readFileSync(join(project, "t.tex"), "utf8")).toMatch(
    /1 & a\\_b & 0\.833 & 0\.\d+--\S+ & 3 & \\\$0\.28 \\\\/,
  );
  expect([taken.status, within.status]).toEqual([2, 2]);
  expect(readdirSync(join(project, "notes"))).toEqual(["index.html"]);
  expect(existsSync(join(project, "benchmarks/cards/report"))).toBe(false);
});
