import { readFileSync } from "node:fs";

/** What scripts/build.mjs made of web/. */
export function bundled(name: "app.js" | "app.css"): string {
  return readFileSync(new URL(`../../web/${name}`, import.meta.url), "utf8");
}

/** Nothing may be loaded or run but what `sources` name. */
export function contentPolicy(sources: Record<string, string>): string {
  const all = { "default-src": "'none'", "base-uri": "'none'", "form-action": "'none'", ...sources };
  return Object.entries(all)
    .map(([directive, allowed]) => `${directive} ${allowed}`)
    .join("; ");
}

/** The one HTML page. Nothing from the project is ever written into markup. */
export function shell(policy: string, style: string, scripts: string[]): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>foliobench</title>
<link rel="icon" href="data:,">
${style}
</head>
<body>
<div id="app"></div>
<noscript>These pages need JavaScript. Save the file, and open it in a browser.</noscript>
${scripts.join("\n")}
</body>
</html>
`;
}

export function linkedShell(policy: string, scripts: string[]): string {
  const tags = scripts.map((name) => `<script src="${name}"></script>`);
  return shell(policy, '<link rel="stylesheet" href="app.css">', tags);
}
