import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { stringify } from "yaml";
import { chromiumPath, launchChromium } from "../../test/support/chromium.mjs";
import { CLI, folderWith, foliobench, measure, megabytesIn, report, shared, times } from "../support.mjs";
import { MODELS, range } from "../workloads.mjs";

export const needsShared = true;

const FILL = fileURLToPath(new URL("../fill-answers.mjs", import.meta.url));
const QUESTIONS = 13_000;

const say = (name, figures) => console.log(`  ${name.padEnd(52)}${figures}`);
const ms = (time) => `${time.toFixed(0)} ms`;
function spread(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (share) => ms(sorted[Math.floor(sorted.length * share)]);
  return `median ${at(0.5)}, 95th percentile ${at(0.95)}`;
}

/** A new page, and a reading of the CPU time that its main thread has used since the last, in ms. */
async function timedPage(browser) {
  const page = await browser.newPage();
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  let before = 0;
  const cpu = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    const used = metrics.find(({ name }) => name === "TaskDuration").value * 1000 - before;
    before += used;
    return used;
  };
  return { page, cpu };
}

async function withViewer(cwd, work) {
  const started = performance.now();
  const child = spawn(process.execPath, [CLI, "view", "--json"], {
    cwd,
    stdio: ["ignore", "pipe", "ignore"],
  });
  try {
    const { url } = JSON.parse((await once(child.stdout, "data"))[0]);
    say("view prints its address", ms(performance.now() - started));
    await work(url);
  } finally {
    child.kill();
    await once(child, "close");
  }
}

/** From asking for the address to the first ranking on screen, and to the whole overview. */
async function firstPage(browser, name, url) {
  const { page, cpu } = await timedPage(browser);
  const sizes = [];
  page.on("response", (response) =>
    sizes.push(url.startsWith("file:") ? readFileSync(new URL(response.url())) : response.body()),
  );
  const shownAt = async (selector) =>
    (
      await page.waitForFunction((one) => document.querySelector(one) && performance.now(), selector)
    ).jsonValue();
  await page.goto(url, { waitUntil: "commit" });
  const [first, whole] = [await shownAt("table.ranking"), await shownAt(".coverage")];
  const kb = Buffer.concat(await Promise.all(sizes)).length / 1024;
  say(
    name,
    `${ms(first)}, whole after ${ms(whole)}, ${kb.toFixed(0)} KB, page CPU ${ms(await cpu())}; target 1,000 ms, 500 KB`,
  );
  await page.close();
}

/** From the key to the next item's answers and decoded scan, after a glance of 0.3 s at each. */
async function nextItems(browser, url, board) {
  const { page, cpu } = await timedPage(browser);
  await page.goto(`${url}#/item?board=${board}`);
  await page.locator(".answer-card").first().waitFor();
  await cpu();
  const taken = await page.evaluate(async () => {
    const frame = () => new Promise(requestAnimationFrame);
    const title = () => document.querySelector("h1").textContent;
    const steps = [];
    while (steps.length < 20) {
      await new Promise((resolve) => setTimeout(resolve, 300));
      if (document.querySelector("[title^='Key: →']").disabled) break;
      const [before, started] = [title(), performance.now()];
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "j", bubbles: true }));
      while (title() === before) await frame();
      await document.querySelector(".leaf img")?.decode();
      await frame();
      steps.push(performance.now() - started);
    }
    return steps;
  });
  say(
    `next item, ${board}`,
    `${spread(taken)}, page CPU ${ms((await cpu()) / taken.length)} each; target 150 ms`,
  );
  await page.close();
}

async function manyQuestions() {
  const items = range(QUESTIONS).map((at) =>
    JSON.stringify({
      id: `question${at}`,
      question: `Which is ${at}?`,
      options: { A: "a", B: "b", C: "c", D: "d" },
      answer: "A",
    }),
  );
  const benchmark = {
    items: "items.jsonl",
    reply: "text",
    prompt: "{{question}}\n{{options}}",
    fields: { answer: "choice" },
  };
  const cwd = folderWith({
    "foliobench.yaml": stringify({
      endpoints: { lab: "http://127.0.0.1/v1" },
      models: MODELS.map((name) => `lab/${name}`),
    }),
    "benchmarks/questions/benchmark.yaml": stringify(benchmark),
    "benchmarks/questions/items.jsonl": items.join("\n"),
  });
  const answers = join(folderWith(), "answers.jsonl");
  await measure([FILL, answers], { cwd });
  await foliobench(cwd, "import", answers);
  return cwd;
}

/** The time between frames while the items scroll by, and for comparison while they stand still. */
async function scrolling(browser, url) {
  const { page, cpu } = await timedPage(browser);
  await page.goto(`${url}#/items?board=questions`);
  const map = page.locator(".heat-map");
  await map.scrollIntoViewIfNeeded({ timeout: 120_000 });
  const frames = (pixels) =>
    map.evaluate(async (box, step) => {
      const stamps = [];
      while (stamps.length < 200) {
        box.scrollTop += step;
        stamps.push(await new Promise(requestAnimationFrame));
      }
      return stamps.slice(1).map((stamp, at) => stamp - stamps[at]);
    }, pixels);
  const speeds = { "standing still": 0, "two rows a frame": 60, "all within 200 frames": 1900 };
  for (const [name, pixels] of Object.entries(speeds)) {
    await cpu();
    const gaps = await frames(pixels);
    say(
      `frames, 13,000 items, ${name}`,
      `${spread(gaps)}, page CPU ${ms((await cpu()) / gaps.length)} each; target 17 ms`,
    );
  }
  await page.close();
}

export async function run() {
  const cwd = folderWith();
  await foliobench(cwd, "import", shared("corpora/rise"));
  const ranked = await foliobench(cwd, "rank");
  report("rank RISE's corpus", ranked);
  const written = await foliobench(cwd, "report");
  const size = `${megabytesIn(join(cwd, "report")).toFixed(0)} MB on disk`;
  report("report", written, `${times(written.cpu, ranked.cpu)} rank, ${size}; target 10 s`);
  if (!chromiumPath) return console.log("  SKIPPED, needs Chromium: the pages");

  const browser = await launchChromium();
  try {
    await firstPage(
      browser,
      "first page of the report",
      pathToFileURL(join(cwd, "report", "index.html")).href,
    );
    await withViewer(cwd, (url) => firstPage(browser, "first page of view, nothing scored yet", url));
    await withViewer(cwd, async (url) => {
      await firstPage(browser, "first page of view, started again", url);
      await firstPage(browser, "first page of view, already running", url);
      for (const board of ["library_cards", "company_lists"]) await nextItems(browser, url, board);
    });
    await withViewer(await manyQuestions(), async (url) => {
      await scrolling(browser, url);
      await nextItems(browser, url, "questions");
    });
  } finally {
    await browser.close();
  }
}
