import type { Problem } from "../../support/problems.ts";
import type { Selection } from "../boards.ts";
import type { ScoringOptions } from "../results/scoring.ts";
import type { Workspace } from "../workspace.ts";

export interface ExportOptions extends Selection, ScoringOptions {
  format: string;
  /** The file or folder to write. */
  out?: string;
  /** For MongoDB: whose shape the documents have. */
  shape?: "foliobench" | "stanford";
}

export interface Exported {
  files: string[];
  /** One line on what was written. */
  summary: string;
  warnings: Problem[];
}

/** What each file in this folder exports. `out` is absolute, or empty for a format that writes no file. */
export interface Exporter {
  exportTo(workspace: Workspace, out: string, options: ExportOptions): Promise<Exported>;
}
