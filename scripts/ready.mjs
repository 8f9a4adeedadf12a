// Installs what is missing and compiles, so that `npm run demo` and `npm test` work in a fresh clone.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const root = new URL("..", import.meta.url);
const { dependencies, devDependencies } = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));
const isInstalled = (name) => existsSync(new URL(`node_modules/${name}/package.json`, root));
const npm = (command) => execSync(`npm ${command}`, { cwd: root, stdio: ["ignore", 2, 2] });

try {
  // Installing ends by building, through the "prepare" script.
  const isReady = Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled);
  npm(isReady ? "run --silent build" : "ci --include=dev --no-audit --no-fund");
} catch {
  process.exitCode = 1;
}
