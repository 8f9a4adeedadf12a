import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { benchmarkFile } from "../dist/benchmark/benchmark-file.js";
import { projectFile } from "../dist/benchmark/project-file.js";
import { COMMANDS } from "../dist/cli/command-table.js";
import { programFor } from "../dist/cli/program.js";
import { writeXlsx } from "../dist/formats/tables/write-xlsx.js";
import { generatedFiles } from "../scripts/generated.mjs";
import { cardProject, numberIn, start } from "./support/cli.ts";
import { folderWith, writeFiles } from "./support/files.ts";
import { completion, serve } from "./support/servers.ts";

const root = fileURLToPath(new URL("..", import.meta.url));
const read = (name) => readFileSync(join(root, name), "utf8");
const manual = readdirSync(join(root, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);
const pages = ["README.md", "CONTRIBUTING.md", "CHANGELOG.md", ...manual];

const blocksIn = (page, language) =>
  [...read(page).matchAll(/^```(\w*)\n(.*?)^```/gms)]
    .filter((block) => block[1] === language)
    .map((block) => block[2]);
const wordsOf = (line) =>
  [...line.replace(/\s+#.*/, "").matchAll(/"([^"]*)"|'([^']*)'|\S+/g)].map(
    ([word, ...quoted]) => quoted[0] ?? quoted[1] ?? word,
  );
const commandsIn = (text) =>
  [...text.replaceAll("\\\n", "").matchAll(/^\s*foliobench ([a-z].*)/gm)].map(([, line]) => wordsOf(line));

test("the schemas and the reference of commands are current (npm run generate)", async () => {
  for (const [name, text] of Object.entries(await generatedFiles())) expect(read(name), name).toBe(text);
});

test("every link leads to a file and a heading, and the README leads to every page", () => {
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\p{L}\d _-]/gu, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages.flatMap((page) =>
    [
      ...read(page)
        .replace(/`[^`\n]*`/g, "")
        .matchAll(/\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)/g),
    ].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      const isThere = existsSync(join(root, target)) && (!anchor || anchorsOf(target).includes(anchor));
      return isThere ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
  expect(manual.filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
});

test("every command in the manual and in the help is one that the program takes", async () => {
  const refused = [];
  for (const page of pages) {
    const whole = ["sh", "text"].flatMap((language) => blocksIn(page, language)).flatMap(commandsIn);
    const mentioned = [...read(page).matchAll(/`foliobench ([a-z][^`]*)`/g)].map(([, line]) => wordsOf(line));
    for (const words of [...whole, ...mentioned]) {
      const program = (await programFor(words[0])).configureOutput({ writeErr() {}, writeOut() {} });
      for (const command of program.commands)
        command.configureOutput({ writeErr() {}, writeOut() {} }).action(() => {});
      await program.parseAsync(words, { from: "user" }).catch(({ code, message }) => {
        const isExcused =
          code === "commander.helpDisplayed" || (mentioned.includes(words) && /missing/i.test(code));
        if (!isExcused) refused.push(`${page}: ${words.join(" ")}: ${message}`);
      });
    }
  }
  expect(refused).toEqual([]);
  const shown = blocksIn("docs/commands.md", "text")
    .flatMap(commandsIn)
    .map(([name]) => name);
  expect(Object.keys(COMMANDS).filter((name) => !shown.includes(name))).toEqual([]);
});

test("every YAML example is part of a valid project or benchmark file", () => {
  const refused = pages.flatMap((page) =>
    blocksIn(page, "yaml").flatMap((block) => {
      const value = parse(block);
      const isValid =
        projectFile.safeParse(value).success ||
        benchmarkFile.safeParse({ fields: { a: "text" }, ...value }).success;
      return isValid ? [] : `${page}: ${block}`;
    }),
  );
  expect(refused).toEqual([]);
});

test.each([
  ["README.md", 1],
  ["docs/tutorial.md", 0],
])("the first steps in %s work as written", async (page, block) => {
  const server = await serve((request) => completion({ number: numberIn(request) }));
  const numbers = [11, 12, 13, 14];
  const cards = (folder, some) => some.map((n) => [`${folder}/card${n}.txt`, `number ${n}`]);
  const project = folderWith(
    Object.fromEntries([...cards("scans", numbers), ...cards("all-scans", [11, 99])]),
  );
  await writeXlsx(join(project, "cards.xlsx"), [
    { name: "cards", columns: ["card", "number"], rows: numbers.map((n) => [`card${n}`, n]) },
  ]);
  const env = { OPENAI_API_KEY: "key", OPENAI_BASE_URL: `${server.url}/v1` };
  // The viewer runs until it is stopped, and has tests of its own.
  for (const words of commandsIn(blocksIn(page, "sh")[block]).filter(([name]) => name !== "view")) {
    const { status, stderr } = await start(project, words, env).done;
    expect(status, `${words.join(" ")}\n${stderr}`).toBe(0);
  }
  const { json } = await start(project, ["rank", "--json"], env).done;
  expect(json.benchmarks[0].contenders[0]).toMatchObject({ score: 1, items: 4 });
});

test("the library's example runs", async () => {
  const { project } = await cardProject();
  writeFiles(project, { "example.mjs": blocksIn("docs/library.md", "js")[0] });
  mkdirSync(join(project, "node_modules"));
  symlinkSync(root, join(project, "node_modules", "foliobench"), "junction");
  const { stdout } = await promisify(execFile)(process.execPath, ["example.mjs"], { cwd: project });
  expect(stdout).toMatch(/^4 requests\nlab\/reader 1 0\.\d+ 1\n$/);
});
