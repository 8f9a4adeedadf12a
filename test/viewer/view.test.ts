import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { foliobench } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import {
  answeredCards,
  cards,
  describeInChromium,
  MARKUP,
  picture,
  press,
  scanWidth,
  seriousViolations,
  TRUTH,
  textAt,
  view,
} from "./support.ts";

const truthFile = (project) => join(project, "benchmarks/cards/truth.csv");
const truthIn = (project) => readFileSync(truthFile(project), "utf8");

describeInChromium("view", (open) => {
  test("leads from the ranking to a wrong cell, whose truth is corrected, rescored and restored", async () => {
    const project = await answeredCards();
    const page = await open(await view(project));
    await textAt(page, "tbody .score").toBe("0.833");
    await page.emulateMedia({ colorScheme: "dark" });
    await page.locator("[data-theme=dark]").waitFor();
    await page.getByRole("link", { name: "lab/careful" }).click();
    await page.locator(".heat-map tbody td a").nth(1).click();
    await textAt(page, "h1").toBe("card2");
    expect(await scanWidth(page)).toBe(300);
    expect(await page.locator(".cells mark").allInnerTexts()).toEqual(["2", "7"]);

    await press(page, "Edit year");
    await page.getByRole("textbox", { name: "year" }).fill("1907");
    await page.keyboard.press("Enter");
    await textAt(page, ".answer-card .score").toBe("1.000");
    expect(truthIn(project)).toBe(TRUTH.replace("1902", "1907"));
    await page.getByRole("link", { name: "Overview" }).click();
    await textAt(page, "tbody .score").toBe("1.000");

    await page.goBack();
    await press(page, "Undo");
    await textAt(page, ".answer-card .score").toBe("0.500");
    expect(truthIn(project)).toBe(TRUTH);

    await page.keyboard.press("j");
    await textAt(page, "h1").toBe("card1");
    await page.reload();
    await textAt(page, "h1").toBe("card1");
    await page.getByText("Request", { exact: true }).click();
    await textAt(page, "[aria-label=Message] pre").toContain("Read card1.");
  });

  test("does not save over a value that was changed in the file meanwhile, unless told to", async () => {
    const project = await cards({ ran: false });
    const page = await open(`${await view(project)}#/item?board=cards&item=card1`);
    await press(page, "Edit place");
    await press(page, "or… another value for place");
    await page.getByRole("textbox", { name: "place, alternative 2" }).fill("Bâle");
    writeFileSync(truthFile(project), TRUTH.replace("Basel", "Basle"));
    await textAt(page, "form [role=alert]").toContain("Basle");
    expect(await page.getByRole("button", { name: "Save" }).isDisabled()).toBe(true);
    await press(page, "Keep mine");
    await press(page, "Save");
    await textAt(page, ".truth .held").toBe("Basel or Bâle");
  });

  test("labels an item from the queue, and takes that back", async () => {
    const project = await cards({ ran: false });
    const page = await open(`${await view(project)}#/review?board=cards&queue=unlabelled`);
    await textAt(page, ".readings h2").toBe("card4: place");
    await page.keyboard.down("Enter");
    await textAt(page, ".readings h2").toBe("card4: year");
    // The key is still held, and must not save the form that has just appeared.
    await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
    await page.getByRole("button", { name: "Save as nothing" }).dispatchEvent("click", { detail: 2 });
    await press(page, "Undo");
    await textAt(page, ".readings h2").toBe("card4: place");
    expect(truthIn(project)).toBe(TRUTH);

    await press(page, "Skip");
    await page.getByRole("textbox", { name: "year" }).fill("1950");
    await page.keyboard.press("Enter");
    await textAt(page, ".notice").toContain("nothing is left");
    expect(truthIn(project)).toBe(`${TRUTH}card4,?,1950\r\n`);
    await press(page, "Undo");
    await textAt(page, ".readings h2").toBe("card4: year");
    expect(truthIn(project)).toBe(TRUTH);
  });

  test("offers the audit's suspects to dismiss or accept, and shows a vote with its members", async () => {
    const models = ["lab/careful", "lab/sloppy", "lab/third"];
    const project = await cards({ config: { models: [...models, { id: "panel", vote: models }] } });
    const page = await open(`${await view(project)}#/review?board=cards&queue=audit`);
    await textAt(page, ".readings h2").toBe("card2: year");
    await press(page, "The truth is right");
    await textAt(page, ".notice").toContain("nothing is left");
    expect((await foliobench(project, "audit", "cards", "--json")).json.suspects).toEqual([]);
    await press(page, "Undo");
    await press(page, "Accept");
    await textAt(page, ".banner").toContain("Saved");
    expect(truthIn(project)).toBe(TRUTH.replace("1902", "1907"));

    await page.getByRole("link", { name: "Ranking" }).click();
    await textAt(page, "table.ranking").toContain("panel vote of 3");
    await page.evaluate(() => location.assign("#/item?board=cards&item=card2&contender=panel"));
    await textAt(page, ".answer-card").toMatch(
      /panel\s+1\.000.*Combines the answers of lab\/careful, lab\/sloppy, lab\/third/s,
    );
  });

  test("makes a benchmark of the drafted questions that are accepted", async () => {
    const sheet = [
      "id,decision,language,picture,question,A,B,C,D,E,answer,translates",
      "q1,,en,map.png,Which river?,Rhine,Aare,,,,A,",
      "q2,,en,map.png,Which year?,1500,1600,,,,B,",
      "q2,,zh,,哪一年？,1500年,1600年,,,,,w0",
    ];
    const folder = "benchmarks/maps";
    const project = folderWith({
      [`${folder}/drafts.csv`]: sheet.join("\n"),
      [`${folder}/pictures/map.png`]: await picture(),
    });
    const page = await open(await view(project));
    await page.getByRole("link", { name: "Go through the drafted questions" }).click();
    expect(await scanWidth(page)).toBe(300);
    expect(await seriousViolations(page)).toEqual([]);
    await page.getByRole("textbox", { name: "Option C" }).fill("Rhône");
    await page.getByRole("checkbox", { name: "A is right" }).uncheck();
    await page.getByRole("checkbox", { name: "C is right" }).check();
    await press(page, "Save and accept");
    await textAt(page, ".drafted .crumbs").toContain("q2");
    const accepted = JSON.parse(readFileSync(join(project, folder, "accepted.jsonl"), "utf8"));
    expect(accepted).toMatchObject({ id: "q1", answer: "C", languages: { en: { options: { C: "Rhône" } } } });
    await press(page, "Reject");
    await textAt(page, ".notice").toContain("Nothing is left");
    await press(page, "Undo");
    await textAt(page, ".title p").toBe("2 undecided");
  });

  test("shows a run's progress, and its results as they come", async () => {
    let release = () => {};
    const held = new Promise((resolve) => {
      release = resolve;
    });
    const project = await cards({ ran: false, wait: (item) => item === "card3" && held });
    const page = await open(await view(project));
    await textAt(page, ".notice").toContain("foliobench run cards");
    const running = foliobench(project, "run");
    await textAt(page, ".banner").toMatch(/Running cards: \d of \d answers/);
    release();
    await running;
    await textAt(page, "tbody .score").toBe("0.833");
    await page.locator(".banner").waitFor({ state: "detached" });
  });

  test("sets an Arabic question right to left, and names the scan that it lacks", async () => {
    const item = {
      id: "q",
      documents: "lost.png",
      question: "أي نهر؟",
      options: { A: "النيل", B: "دجلة" },
      answer: "A",
    };
    const project = folderWith({
      "benchmarks/quiz/benchmark.yaml":
        "items: items.jsonl\nprompt: '{{question}} {{options}}'\nfields: { answer: choice }\n",
      "benchmarks/quiz/items.jsonl": item,
    });
    const page = await open(`${await view(project)}#/item?board=quiz`);
    await textAt(page, ".scan .notice").toContain("Put lost.png in");
    expect(await page.locator(".is-right").evaluate((option) => getComputedStyle(option).direction)).toBe(
      "rtl",
    );
  });

  test("tells an empty project what to do next", async () => {
    const page = await open(await view(folderWith({ "benchmarks/.keep": "" })));
    await textAt(page, ".notice").toContain("foliobench init");
  });

  test("keeps markup as text, and every page accessible, in both themes and on a phone", async () => {
    const url = await view(await answeredCards());
    const pages = {
      "": ".charts",
      ranking: "table.ranking",
      fields: ".heat-map",
      items: ".heat-map",
      errors: ".glyphs",
      compare: ".prose-wide",
      review: "form",
      about: ".about",
      item: ".cells",
    };
    const phone = { colorScheme: "dark", viewport: { width: 360, height: 740 } };
    for (const options of [{}, phone]) {
      const page = await open(url, options);
      for (const [name, sign] of Object.entries(pages)) {
        await page.goto(`${url}#/${name}?board=cards&item=card1&contender=lab/sloppy`);
        await page.locator(sign).first().waitFor();
        expect(await seriousViolations(page), name).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), name).toBe(0);
      }
      await textAt(page, ".cells .text.answer").toBe(MARKUP);
      expect(await page.locator("main :is(script, img:not(.leaf img))").count()).toBe(0);
      expect(await page.title()).not.toBe("taken");
    }
  });
});
