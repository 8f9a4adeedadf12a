import type { BenchmarkFile } from "../../benchmark/benchmark-file.ts";
import type { ProjectOptions } from "../workspace.ts";

export interface FieldChoice {
  /** With truth, the heading of a column. */
  name: string;
  /** Default: what the truth suggests, or text. */
  type?: string;
  description?: string;
}

/** What a benchmark says about itself. */
export interface About
  extends Pick<
    BenchmarkFile,
    "title" | "shortTitle" | "description" | "contributors" | "licence" | "source"
  > {
  /** By category. */
  tags?: Record<string, string[]>;
}

/** Paths start from `project`. */
export interface InitOptions extends ProjectOptions, About {
  /** Default: made from the name of the folder or the truth. */
  name?: string;
  documents: string;
  /** Without it, a sheet to fill in is written. */
  truth?: string;
  /** The sheet of a workbook. */
  sheet?: string;
  /** The column that names the documents. */
  column?: string;
  /** Pass over truth that matches no document. */
  skipUnmatched?: boolean;
  /** A list, or a text such as `title, year:date`. Default: the truth's columns, or a transcription. */
  fields?: string | FieldChoice[];
  /** Default: what the truth's names suggest. */
  item?: BenchmarkFile["item"];
  pages?: string;
  blank?: BenchmarkFile["blank"];
  /** For dates that their column does not settle. */
  dateOrder?: "dmy" | "mdy";
  /** Asked if `dateOrder` is needed and absent. */
  askDateOrder?(doubt: string): Promise<"dmy" | "mdy">;
  metric?: BenchmarkFile["metric"];
  prompt?: string;
  system?: string;
  /** Default: suggestions for the keys that are set, if the project has no models. */
  models?: string[];
  /** OpenAI-compatible servers, by name. */
  endpoints?: Record<string, string>;
  /** Only say what would be made. */
  dryRun?: boolean;
}
