// The part of the build that follows the compiler.
import { chmodSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));

chmodSync(new URL("../dist/cli/main.js", import.meta.url), 0o755);

await build({
  absWorkingDir: root,
  entryPoints: [
    { in: "web/main.tsx", out: "app" },
    { in: "web/styles/app.css", out: "app" },
  ],
  outdir: "dist/web",
  bundle: true,
  minify: true,
  // Browsers load no modules from file://, where a report is opened.
  format: "iife",
  target: ["chrome111", "firefox115", "safari16.4"],
  banner: { js: "/*! Includes Preact: MIT License, Copyright (c) 2015-present Jason Miller. */" },
  logLevel: "warning",
});
