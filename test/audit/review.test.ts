import { expect, test } from "vitest";
import { cite, confirmDraft, draft, run } from "../../src/index.ts";
import { describeInChromium, press, textAt, view } from "../viewer/support.ts";
import { MODELS, panel } from "./panel.ts";

describeInChromium("the queue of drafts", (open) => {
  test("starts a truth from nothing, and what is dismissed never counts", async () => {
    const { project, text } = await panel({
      cards: 2,
      fields: { n: "number", place: "text" },
      truth: "file,n,place\n",
      read: (n) => ({ n, place: "Basle" }),
    });
    await draft({ project, benchmark: "cards", models: MODELS });
    const page = await open(`${await view(project)}#/review?board=cards&queue=drafts`);
    const decide = async (entry, button) => {
      await textAt(page, ".readings h2").toBe(entry);
      await press(page, button);
    };
    await decide("card1: n", "Accept");
    await textAt(page, ".readings h2").toBe("card1: place");
    await page.getByRole("textbox", { name: "place" }).fill("Basel");
    await press(page, "Save");
    await decide("card2: n", "Accept");
    await decide("card2: place", "Undo");
    await decide("card2: n", "Skip");
    await decide("card2: place", "Dismiss");
    await textAt(page, ".notice").toContain("nothing is left");
    expect(text("truth.csv")).toBe("file,n,place\ncard1,1,Basel\n");

    await confirmDraft({ project, benchmark: "cards", items: ["card2"] });
    await run({ project });
    expect((await cite({ project })).record.benchmarks[0].truth).toMatchObject({ values: 3, drafted: 3 });
  });
});
