import { extname, join, resolve } from "node:path";
import { chooseBenchmarks } from "../benchmark/project.ts";
import { isWithin } from "../benchmark/trust.ts";
import { replaceFile } from "../formats/tables/replace-file.ts";
import { InputError, messageOf, type Problem, throwOnErrors } from "../support/problems.ts";
import { withQuickCompiling } from "../support/v8-flags.ts";
import { overviewPage } from "./pages/overview.ts";
import type { SitePage } from "./pages/page-data.ts";
import { writeFolder } from "./pages/report/folder.ts";
import { summaryHtml } from "./pages/report/summary.ts";
import { latex, markdown, printedTables } from "./pages/report/tables.ts";
import { type OpenBenchmark, openBenchmark, Shelf } from "./pages/shelf.ts";
import { sitePage } from "./pages/site.ts";
import type { ScoringOptions } from "./results/scoring.ts";
import { type ProjectOptions, withWorkspace } from "./workspace.ts";

export interface ReportOptions extends ProjectOptions, ScoringOptions {
  /** Default: all. */
  benchmarks?: string[];
  /** A folder for all pages, or a file ending in .html (a summary), .md or .tex. Default: report in the project. */
  out?: string;
  /** False leaves the documents out of a folder. The other kinds never have them. */
  scans?: boolean;
}

export interface ReportResult {
  kind: "pages" | "summary" | "markdown" | "latex";
  /** The file to open. */
  file: string;
  hasScans: boolean;
  warnings: Problem[];
}

const KINDS = new Map<string, ReportResult["kind"]>([
  [".html", "summary"],
  [".htm", "summary"],
  [".md", "markdown"],
  [".tex", "latex"],
]);
const OTHER_FORMATS = /^\.(pdf|docx?|odt|txt|csv|xlsx?|jsonl?|zip)$/;

/** Writes the results as files that need neither a server nor a network. Sends nothing. */
export function report(options: ReportOptions = {}): Promise<ReportResult> {
  return withWorkspace(options, async (workspace) => {
    const { root } = workspace.project;
    const out = options.out === undefined ? join(root, "report") : resolve(options.out);
    const extension = extname(out).toLowerCase();
    const kind = KINDS.get(extension) ?? "pages";
    const { scoring = "default", scans = true } = options;
    if (OTHER_FORMATS.test(extension))
      throw new InputError(
        `A report cannot be ${extension}. Name a folder, or a file ending in .html, .md or .tex.`,
      );
    if (isWithin(join(root, "benchmarks"), out))
      throw new InputError("a report here could be taken for documents or truth. Name another place.", {
        file: out,
      });
    if (scoring !== "default" && (kind === "pages" || kind === "summary"))
      throw new InputError("--scoring is for .md and .tex. The pages have both scorings, with a switch.");

    const opened: OpenBenchmark[] = [];
    for (const name of chooseBenchmarks(workspace.project, options.benchmarks))
      opened.push(await openBenchmark(workspace, name));
    const shelf = new Shelf(workspace, opened);
    throwOnErrors(shelf.problems);
    // Warnings are for the author, and may quote the truth.
    const written = { at: new Date().toISOString(), hasScans: false };
    const site: SitePage = {
      ...(await sitePage(shelf)),
      mode: "report",
      written,
      hasDrafts: false,
      problems: [],
    };
    const result = { kind, file: out, hasScans: false, warnings: shelf.problems };

    if (kind === "pages") {
      const { answers } = workspace.store.revision();
      const hasScans = await withQuickCompiling(answers, () => writeFolder(out, shelf, site, scans)).catch(
        (cause) => {
          if (!(cause instanceof Error && "syscall" in cause)) throw cause;
          const message = `the report cannot be written (${messageOf(cause)}). Check the disk, or name another folder.`;
          throw new InputError(message, { file: out });
        },
      );
      return { ...result, file: join(out, "index.html"), hasScans };
    }
    if (kind === "summary") await replaceFile(out, await summaryHtml(shelf, site));
    else {
      const tables = printedTables(site, await overviewPage(shelf, scoring, ""), scoring);
      await replaceFile(out, kind === "latex" ? latex(tables) : markdown(tables));
    }
    return result;
  });
}
