import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { pdfText } from "../../dist/models/ocr/pdf-text.js";
import { tesseract } from "../../dist/models/ocr/tesseract.js";
import { opened, pdfOf } from "./documents.ts";

const scan = readFileSync(new URL("../../sample/project/benchmarks/pages/scans/faehre.jpg", import.meta.url));
const never = new AbortController().signal;
const requestFor = (bytes) => ({
  parts: [{ image: { base64: Buffer.from(bytes.toString("base64")) } }],
  settings: {},
});

test("Tesseract reads on after an abort and after a bad image", async () => {
  const model = tesseract("deu+frk");
  onTestFinished(() => model.close());
  expect((await model.ask(requestFor(scan), AbortSignal.timeout(30))).kind).toBe("failed");
  expect((await model.ask(requestFor(Buffer.from("no image at all")), never)).kind).toBe("failed");
  expect(await model.ask(requestFor(scan), never)).toMatchObject({
    kind: "answered",
    text: expect.stringContaining("Ordnung für die Fähre"),
    usage: { pages: 1 },
  });
});

test("Tesseract prints nothing, and lets the process end without being closed", async () => {
  const script = `import { tesseract } from "${new URL("../../dist/models/ocr/tesseract.js", import.meta.url)}";
    const parts = [{ image: { base64: Buffer.from("AAAAAAAAAAAAAAAAAAAA") } }];
    console.log((await tesseract("eng").ask({ parts, settings: {} }, new AbortController().signal)).kind);`;
  const printed = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script], {
    timeout: 15_000,
  });
  expect(printed).toEqual({ stdout: "failed\n", stderr: "" });
});

test("an unknown language or option is named with the choices", () => {
  expect(() => tesseract("deu+fra")).toThrow(/tesseract\/frk/);
  const { obstacles } = tesseract("eng");
  expect(obstacles({ options: { pageMode: 6, thresholding: 0 } })).toEqual([]);
  expect(obstacles({ options: { pagemode: 6, thresholding: 7 } }).join()).toMatch(/mean "pageMode".*0, 1, 2/);
});

test("pdf/text returns a page's own text, and fails on anything but a PDF", async () => {
  const content = "BT /F 9 Tf 9 50 Td (First hy-) Tj 0 -12 Td (phen line) Tj 0 -12 Td (Last) Tj ET";
  const { found } = await opened({ "a.pdf": pdfOf([{ content }]), "b.jpg": scan });
  const model = pdfText();
  onTestFinished(() => model.close());
  const [pdf, jpeg] = await Promise.all(
    found.map(({ path }) => model.ask({ source: { path, page: 0 } }, never)),
  );
  expect(pdf.text).toBe("First hy-\nphen line\nLast");
  expect(jpeg.kind).toBe("failed");
});
