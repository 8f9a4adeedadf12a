/** Paths are those within the new benchmark's folder, with `/`. */
export interface ConvertedBenchmark {
  name: string;
  /** The texts of files to write, by path. */
  files: Map<string, string>;
  /** The files in the checkout to copy, by path. */
  copies: Map<string, string>;
  /** The item for each name under which RISE filed a truth and answers before its document was renamed. */
  renamed: Map<string, string>;
}
