import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { terminalAsker } from "../../dist/cli/wizard/asker.js";
import { runWizard } from "../../dist/cli/wizard/wizard.js";
import { init } from "../../dist/index.js";
import { folderWith } from "../support/files.ts";

const down = (times) => "\x1b[B".repeat(times);

/** Types each answer, and Enter, into the real prompts. */
function typing(answers) {
  const said = [];
  const answering =
    (kind) =>
    (...question) => {
      if (answers.length === 0) throw new Error(`no answer for: ${question[0]}`);
      const input = new PassThrough();
      const asked = terminalAsker(input, new PassThrough().resume())[kind](...question);
      input.write(`${answers.shift()}\r`);
      return asked;
    };
  return { said, text: answering("text"), choose: answering("choose"), say: (lines) => said.push(...lines) };
}

test("the wizard asks for everything, asks again after a slip, and lets the review change it", async () => {
  const project = folderWith({ "my scans/a.txt": "a" });
  const ask = typing([
    ...["my scan", "", "letters"],
    ...["s", "", ""],
    ...[down(1), "sent", down(5), "Date of writing", ""],
    ...["Leters", "L", "Business letters"],
    ...["Read it.", "You are an archivist."],
    down(2),
    "",
    down(1),
    ...["letter-pages", "", "century-20th", "", "", ""],
    ...["", "", "A. Person, B. Person", "", "", "The archive", "CC0-1.0"],
    ...[down(3), " of 1926", "", ""],
    "",
  ]);
  await init(await runWizard(ask, { project }));
  expect(ask.said.join("\n")).toContain("There is no folder or file");
  const read = (name) => readFileSync(join(project, "benchmarks/letters", name), "utf8");
  expect(parse(read("benchmark.yaml"))).toMatchObject({
    title: "Leters of 1926",
    shortTitle: "L",
    tags: { "document type": ["letter-pages"], century: ["century-20th"] },
    contributors: { annotator: ["A. Person", "B. Person"] },
    metric: "f1",
    prompt: "Read it.",
    system: "You are an archivist.",
    fields: { sent: { type: "date", description: "Date of writing" } },
  });
  expect(read("README.md")).toContain("- annotator: A. Person, B. Person");
});

test("Ctrl-C leaves no benchmark", async () => {
  const project = folderWith({ "scans/a.txt": "a" });
  await expect(runWizard(typing(["scans", "", "", "\x03"]), { project })).rejects.toThrow("Stopped");
  expect(existsSync(join(project, "benchmarks"))).toBe(false);
});
