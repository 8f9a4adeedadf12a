import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openViewing } from "../../dist/operations/pages/viewing.js";
import { view } from "../../dist/server/serve.js";
import { chromiumPath, launchChromium } from "../support/chromium.mjs";
import { cardProject, numberIn } from "../support/cli.ts";
import { writeFiles } from "../support/files.ts";
import { describeIf } from "../support/needs.ts";
import { completion } from "../support/servers.ts";
import { boxOf, csvIn, extractIn, withFields } from "./support.ts";

const LOANS = withFields({ loans: { type: "rows", fields: { reader: "text", due: "date" } } });
const [anna, berta] = ["Anna", "Berta"].map((reader) => ({ reader, due: "1926-02-16" }));

/** Three repeats of each document give `replies` in turn. */
async function extracted(...replies) {
  let asked = 0;
  const respond = (request) => completion({ n: numberIn(request), loans: [], ...replies[asked++ % 3] });
  const { project } = await cardProject({ benchmark: LOANS, files: boxOf(7), respond });
  const again = () => extractIn(project, { repeats: 3, concurrency: 1 });
  await again();
  return { project, again };
}

function reviewing(project) {
  const viewing = openViewing(project);
  onTestFinished(() => viewing.close());
  return {
    entries: async () =>
      (await viewing.page(["queues", "cards"])).find(({ name }) => name === "extracted").entries,
    save: (field, value) => viewing.edit({ board: "cards", queue: "extracted", item: "doc7", field, value }),
    undo: ({ id }) => viewing.undo("cards", id, "extracted"),
  };
}

test("a correction is kept as typed, applied and marked; it lapses when its document changes", async () => {
  const { project, again } = await extracted({ n: 1 }, { n: 2 }, { n: 3 });
  const { entries, save } = reviewing(project);
  await expect(save("n", { anyOf: [1, 2] })).rejects.toThrow("one value");
  await save("n", 1.234);
  expect(await entries()).toEqual([]);
  await expect(save("n", 5)).rejects.toThrow("no longer in this queue");
  await again();
  expect(csvIn(project)).toMatchObject([{ n: "1.234", "n (flag)": "checked", flagged: "0" }]);

  writeFiles(project, { "box/doc7.txt": "number 70" });
  expect((await again()).output.warnings[0].message).toContain("1 correction is not applied");
  expect(await entries()).toMatchObject([{ item: "doc7", field: "n" }]);
});

test("a row that was outvoted can be put back, without losing a correction made in another row", async () => {
  const late = { ...anna, due: "soon" };
  const { project, again } = await extracted({ loans: [late] }, { loans: [late] }, { loans: [late, berta] });
  const { entries, save } = reviewing(project);
  expect((await entries()).map(({ field }) => field)).toEqual(["loans", "loans.1.due"]);
  await save("loans.1.due", anna.due);
  const [{ alternatives }] = await entries();
  expect(alternatives.map(({ value }) => value)).toEqual([[anna], [anna, berta]]);
  await save("loans", alternatives[1].value);
  expect((await again()).output.warnings).toEqual([]);
  expect(csvIn(project, "out.loans.csv")).toMatchObject(
    [anna, berta].map((row) => ({ ...row, "due (flag)": "checked" })),
  );
});

test("a correction that is not of its field's type says so", async () => {
  const { project, again } = await extracted();
  writeFiles(project, { "out.corrections.csv": "item,field,value\ndoc7,n,many\n" });
  await again();
  expect(csvIn(project)).toMatchObject([{ n: "many", "n (flag)": "checked, invalid" }]);
});

test("undo does not take back what was typed into the corrections since", async () => {
  const { project } = await extracted({ n: 1 }, { n: 2 }, { n: 3 });
  const { save, undo } = reviewing(project);
  const saved = await save("n", 5);
  const text = readFileSync(join(project, saved.file), "utf8");
  writeFiles(project, { [saved.file]: text.replace("n,5,", "n,6,") });
  await expect(undo(saved)).rejects.toThrow("changed since");
});

describeIf(chromiumPath, "Chromium")("in a browser", () => {
  test("a flagged value stands beside its document and the other readings; a choice can be undone", async () => {
    const { project, again } = await extracted({ n: 1 }, { n: 1 }, { n: 7 });
    const viewer = await view({ project });
    onTestFinished(() => viewer.close());
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(viewer.url);
    await page.getByRole("link", { name: "cards" }).first().click();
    await page.getByRole("link", { name: "Review" }).click();
    await page.getByText("number 7").waitFor();
    const choose = async () => {
      await page.getByRole("button", { name: /Use the reading of repeat \d$/ }).click();
      await page.getByRole("button", { name: "Save", exact: true }).click();
      await page.getByText("out.corrections.csv").waitFor();
    };
    await choose();
    await page.getByRole("button", { name: "Undo" }).click();
    await page.getByText("The repeats differ.").waitFor();
    await again();
    expect(csvIn(project)).toMatchObject([{ n: "1", "n (flag)": "repeats differ" }]);
    await choose();
    await again();
    expect(csvIn(project)).toMatchObject([{ n: "7", "n (as written)": "1", "n (flag)": "checked" }]);
  });
});
