import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
const onPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => NAMES.map((name) => join(folder, name)));

/** The browser that tests and benchmarks drive: FOLIOBENCH_CHROMIUM, or else the first on the PATH. */
export const chromiumPath = process.env.FOLIOBENCH_CHROMIUM || onPath.find((path) => existsSync(path));

export async function launchChromium(args = []) {
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath: chromiumPath, args });
}
