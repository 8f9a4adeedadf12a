import { createHash } from "node:crypto";
import type { SitePage } from "../page-data.ts";
import { pageAt } from "../page-table.ts";
import type { Shelf } from "../shelf.ts";
import { bundled, contentPolicy, shell } from "../shell.ts";
import { overviewAddresses, rankingAddresses } from "./addresses.ts";
import { providing } from "./provide.ts";

const hashOf = (text: string): string => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** The overview and the rankings as one file, with no scan, truth or reply in it. */
export async function summaryHtml(shelf: Shelf, whole: SitePage): Promise<string> {
  const boards = whole.boards.map((board) => ({ ...board, tags: [] }));
  const site: SitePage = { ...whole, boards, mode: "summary" };
  const pages: [string[], unknown][] = [[["site"], site]];
  for (const address of [...overviewAddresses(site), ...boards.flatMap(rankingAddresses)])
    pages.push([address, await pageAt(shelf, address)]);
  const [style, scripts] = [bundled("app.css"), [providing(pages), bundled("app.js")]];
  const policy = contentPolicy({
    "script-src": scripts.map(hashOf).join(" "),
    "style-src": hashOf(style),
    "img-src": "data:",
  });
  return shell(
    policy,
    `<style>${style}</style>`,
    scripts.map((script) => `<script>${script}</script>`),
  );
}
