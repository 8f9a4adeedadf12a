import sharp from "sharp";
import { expect, test } from "vitest";
import { run } from "../../dist/index.js";
import { marked, pdfOf } from "../media/documents.ts";
import { cardProject, textOf } from "../support/cli.ts";

test("the size that a prompt states is that of the picture sent, also for a scanned PDF", async () => {
  const { project, requests } = await cardProject({
    cards: 0,
    benchmark: { prompt: "{{width}} by {{height}}" },
    files: {
      "benchmarks/cards/scans/page.pdf": pdfOf([{ jpeg: await marked().jpeg().toBuffer() }]),
      "benchmarks/cards/truth.csv": "file,n\npage,1\n",
    },
  });
  await run({ project });
  const [, base64] = /base64,([^"]+)/.exec(JSON.stringify(requests[0].body));
  const { width, height } = await sharp(Buffer.from(base64, "base64")).metadata();
  expect(textOf(requests[0])).toContain(`${width} by ${height}`);
});
