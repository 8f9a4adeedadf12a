import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import sharp from "sharp";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { stringify } from "yaml";
import { chromiumPath, launchChromium } from "../support/chromium.mjs";
import { foliobench, start, textOf } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { describeIf } from "../support/needs.ts";
import { completion, serve } from "../support/servers.ts";

export const MARKUP = `<img src=x onerror="document.title='taken'"></script><script>document.title='taken'</script><b>&amp;\\`;
export const TRUTH = "file,place,year\r\ncard1,Basel,1871\r\ncard2,Zürich,1902\r\ncard3,القاهرة,1926\r\n";
const READ = {
  card1: { place: "Basel", year: 1871 },
  card2: { place: "Zürich", year: 1907 },
  card3: { place: "القاهرة", year: 1926 },
  card4: { place: "北京", year: 1950 },
};
const SLIPS = { card1: { place: MARKUP }, card2: { place: "Ziirich" } };

export const picture = (background = "wheat") =>
  sharp({ create: { width: 300, height: 200, channels: 3, background } })
    .png()
    .toBuffer();

/** Three labelled cards and one without truth. Both models read 1907 where the truth has 1902. */
export async function cards({ config, files, wait, ran = true } = {}) {
  const server = await serve(async (request) => {
    const item = /card\d/.exec(textOf(request))[0];
    await wait?.(item);
    return completion({ ...READ[item], ...(request.body.model === "sloppy" && SLIPS[item]) });
  });
  const scans = await Promise.all(["wheat", "linen", "tan", "ivory"].map(picture));
  const project = folderWith({
    "foliobench.yaml": stringify({
      endpoints: { lab: `${server.url}/v1` },
      models: ["lab/careful", "lab/sloppy"],
      prices: { "lab/careful": { input: 2, output: 8 }, "lab/sloppy": { input: 0.2, output: 0.8 } },
      ...config,
    }),
    "benchmarks/cards/benchmark.yaml": stringify({
      title: "Cards",
      description: MARKUP,
      documents: "scans",
      truth: "truth.csv",
      prompt: "Read {{item}}.",
      fields: { place: "text", year: "number" },
    }),
    "benchmarks/cards/truth.csv": TRUTH,
    ...Object.fromEntries(scans.map((scan, at) => [`benchmarks/cards/scans/card${at + 1}.png`, scan])),
    ...files,
  });
  if (ran) expect(await foliobench(project, "run")).toMatchObject({ status: 0 });
  return project;
}

let firstRun = null;

/** As `cards()`, as a copy of one run. */
export async function answeredCards() {
  firstRun ??= cards();
  const project = folderWith();
  cpSync(await firstRun, project, { recursive: true });
  return project;
}

/** Starts `view` for one test, and gives its address. */
export async function view(project) {
  const { child, done } = start(project, ["view"]);
  onTestFinished(() => {
    child.kill();
    return done.then(() => {});
  });
  const [printed] = await Promise.race([
    once(child.stdout, "data"),
    done.then(({ stderr }) => Promise.reject(new Error(stderr))),
  ]);
  return String(printed).trim();
}

/** `describe` with a browser. `open(url)` gives a page; an error in it, or a request elsewhere, fails the test. */
export function describeInChromium(name, body) {
  describeIf(chromiumPath, "Chromium (on the PATH, or in FOLIOBENCH_CHROMIUM)")(name, () => {
    let browser = null;
    beforeAll(async () => {
      // Emulating a graphics card costs more than the pages do.
      browser = await launchChromium(["--disable-gpu", "--disable-software-rasterizer"]);
    });
    afterAll(() => browser.close());
    body(async (url, options) => {
      const page = await browser.newPage(options);
      const mishaps = [];
      const home = new URL(".", url).href;
      page.on("pageerror", (cause) => mishaps.push(cause.message));
      page.on("console", (line) => /Content Security/.test(line.text()) && mishaps.push(line.text()));
      page.on("request", (request) => {
        if (!request.url().startsWith(home) && !/^(data|blob):/.test(request.url()))
          mishaps.push(request.url());
      });
      onTestFinished(async () => {
        await page.close();
        expect(mishaps).toEqual([]);
      });
      await page.goto(url);
      return page;
    });
  });
}

/** An expectation on an element's text, which waits for it to hold. */
export const textAt = (page, selector) =>
  expect.poll(() => page.locator(selector).first().innerText(), { timeout: 30_000, interval: 30 });

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export async function scanWidth(page) {
  const scan = page.locator(".leaf img");
  return scan.evaluate((image) => image.decode().then(() => image.naturalWidth));
}

export async function seriousViolations(page) {
  const source = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}
