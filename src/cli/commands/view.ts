import { spawn } from "node:child_process";
import type { Command } from "commander";
import { wholeNumber, withExamples } from "../options.ts";
import { note, show } from "../output.ts";

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer.exe" };

/** Where there is no browser, the printed address has to do. */
function openBrowser(url: string): void {
  spawn(OPENERS[process.platform] ?? "xdg-open", [url], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}

export function define(command: Command): void {
  command
    .option("--port <n>", "default: any that is free", wholeNumber(0))
    .option("--no-open", "only print the address")
    .action(async (flags: { port?: number; open: boolean; json?: boolean }) => {
      const { view } = await import("../../server/serve.ts");
      const { url, close } = await view(flags);
      const stopped = new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
      show({ url }, flags, () => [url]);
      note("The viewer is at this address, for this computer only. Ctrl-C stops it.");
      if (flags.open && process.stdout.isTTY && !flags.json) openBrowser(url);
      await stopped;
      await close();
    });
  withExamples(command, "view", "view --port 8080 --no-open");
}
