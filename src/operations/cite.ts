import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { parseIfJson } from "../fields/loose-values.ts";
import { replaceFile } from "../formats/tables/replace-file.ts";
import { digest } from "../support/digest.ts";
import { isObject } from "../support/json.ts";
import { InputError, type Problem, warning } from "../support/problems.ts";
import { readText } from "../support/text-file.ts";
import { VERSION } from "../support/version.ts";
import { listed } from "../support/words.ts";
import { loadBoards, type Selection } from "./boards.ts";
import { type BoardRecord, boardRecord } from "./citing/board-record.ts";
import { discreet } from "./citing/discretion.ts";
import { COMPARISONS, INTERVALS, methodsParagraph } from "./citing/paragraph.ts";
import type { ScoringOptions } from "./results/scoring.ts";
import { withWorkspace } from "./workspace.ts";

export interface CiteOptions extends Selection, ScoringOptions {
  /** Write the record to this file. Only an earlier record that nobody has edited is replaced. */
  out?: string;
}

/** Fit to be published: it holds no key, no server's address and no folder of this machine. */
export interface ProvenanceRecord {
  software: { name: "foliobench"; version: string };
  /** When the scores were worked out, in ISO 8601. */
  created: string;
  statistics: { intervals: string; comparisons: string };
  benchmarks: (BoardRecord & { paragraph: string })[];
  /** Of all the above, which tells whether the record has been edited. */
  checksum: string;
}

export interface Citation {
  record: ProvenanceRecord;
  warnings: Problem[];
}

const checksumOf = (content: object): string => digest(JSON.stringify(content));

function requireFree(file: string): void {
  if (!existsSync(file)) return;
  const held = parseIfJson(readText(file));
  const { checksum, ...content } = isObject(held) ? held : {};
  if (held === "" || checksum === checksumOf(content)) return;
  const cause = checksum === undefined ? "this is not a provenance record" : "this record has been edited";
  throw new InputError(`${cause}, and is not replaced. Give --out another name.`, { file });
}

/** A methods paragraph for each benchmark that has scores, within the record of how they came about. */
export function cite(options: CiteOptions = {}): Promise<Citation> {
  return withWorkspace(options, async (workspace) => {
    const file = options.out === undefined ? undefined : resolve(options.out);
    if (file) requireFree(file);
    const { boards, problems } = await loadBoards(workspace, options);
    const all: BoardRecord[] = [];
    for (const board of boards)
      all.push(discreet(await boardRecord(workspace, board, options), workspace.project));
    const scored = all.filter(({ contenders }) => contenders.length > 0);
    if (scored.length === 0)
      throw new InputError('There are no scores to cite yet. Start with "foliobench run".');
    const bare = all.filter((one) => !scored.includes(one)).map(({ name }) => name);
    if (bare.length > 0) problems.push(warning(`Left out for want of scores: ${listed(bare)}.`));
    const content: Omit<ProvenanceRecord, "checksum"> = {
      software: { name: "foliobench", version: VERSION },
      created: new Date().toISOString(),
      statistics: { intervals: INTERVALS, comparisons: COMPARISONS },
      benchmarks: scored.map((one) => ({ paragraph: methodsParagraph(one, VERSION), ...one })),
    };
    const record = { ...content, checksum: checksumOf(content) };
    if (file) await replaceFile(file, `${JSON.stringify(record, null, 2)}\n`);
    return { record, warnings: problems };
  });
}
