import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const ROWS = [
  ["support"],
  ["fields"],
  ["benchmark", "answers"],
  ["media", "scoring", "store"],
  ["models", "analysis"],
  ["run", "formats"],
  ["operations"],
  ["server"],
  ["index.ts", "cli"],
];
const root = fileURLToPath(new URL("..", import.meta.url));
const source = join(root, "src");
const folderOf = (path) => relative(source, path).split(sep)[0];
const rowOf = (folder) => ROWS.findIndex((row) => row.includes(folder));

function importsUnder(folder) {
  if (!existsSync(folder)) return [];
  const files = readdirSync(folder, { recursive: true }).filter((name) => /\.tsx?$/.test(name));
  return files.flatMap((name) => {
    const file = join(folder, name);
    const found = readFileSync(file, "utf8").matchAll(
      /(?:(?:import|export)( type)?\s[^;"]*?from |import\(\s*|import )"([^"]+)"/g,
    );
    return [...found].map(([, typeOnly, target]) => ({
      where: `${relative(root, file)} imports ${target}`,
      from: folderOf(file),
      to: target.startsWith(".") ? folderOf(resolve(dirname(file), target)) : undefined,
      target,
      typeOnly: typeOnly !== undefined,
    }));
  });
}

const imports = importsUnder(source);
const crossings = imports.filter(({ from, to }) => to !== undefined && to !== from);
const places = (found) => found.map(({ where }) => where);

test("a folder imports only from the rows above its own", () => {
  expect(crossings.length).toBeGreaterThan(0);
  expect(places(crossings.filter(({ from, to }) => rowOf(to) === -1 || rowOf(to) >= rowOf(from)))).toEqual(
    [],
  );
});

test("the command line and the server call only operations", () => {
  const thin = crossings.filter(({ from, typeOnly }) => ["cli", "server"].includes(from) && !typeOnly);
  expect(places(thin.filter(({ to }) => !["operations", "support", "server"].includes(to)))).toEqual([]);
});

test("fields, scoring and analysis touch neither files nor the network", () => {
  const pure = imports.filter(({ from }) => ["fields", "scoring", "analysis"].includes(from));
  expect(
    places(pure.filter(({ target }) => /^node:(fs|http|net|child)|undici|text-file/.test(target))),
  ).toEqual([]);
});

test("only the store speaks SQL", () => {
  expect(places(imports.filter(({ from, target }) => target.includes("sqlite") && from !== "store"))).toEqual(
    [],
  );
});

test("the web pages import only types from the source, but for its small helpers", () => {
  const fromSource = importsUnder(join(root, "web")).filter(({ to }) => to !== undefined && to !== "..");
  expect(places(fromSource.filter(({ typeOnly, to }) => !typeOnly && to !== "support"))).toEqual([]);
});
