import { type Dirent, realpathSync } from "node:fs";
import { basename, extname, join, resolve, sep } from "node:path";
import { compareTexts } from "../../support/collections.ts";
import { entriesOf, statOf } from "../../support/disk.ts";
import { collecting, error, InputError, warning } from "../../support/problems.ts";
import { decodeText } from "../../support/text-file.ts";
import { didYouMean } from "../../support/words.ts";
import { resolveTyped } from "../file-names.ts";
import { readTable } from "../tables/read-table.ts";
import { CORRECTIONS } from "./corrections.ts";
import type { TruthSource } from "./declaration.ts";
import { DISMISSALS } from "./dismissals.ts";
import { EDIT_LOG } from "./edit-log.ts";
import type { Content, Entry, Loading } from "./entry.ts";
import type { Match } from "./item-names.ts";
import { jsonContent, jsonEntries, jsonLinesEntries } from "./json-entries.ts";
import { MODEL_DRAFTS } from "./model-drafts.ts";
import { itemColumnOf, tableEntries } from "./table-entries.ts";

const FORMATS = {
  table: /\.(?:csv|tsv|tab|xls[xm]?|ods|numbers)$/i,
  json: /\.json$/i,
  lines: /\.(?:jsonl|ndjson)$/i,
  xml: /\.xml$/i,
  text: /\.(?:txt|text|md)$/i,
};
type Format = keyof typeof FORMATS;

const NO_INPUT = /^(?:\.|~\$|__MACOSX$|thumbs\.db$|desktop\.ini$|(?:read_?me|licen[cs]e)(?:\.|$))/i;
const MAX_FOLDER_DEPTH = 32;

export function formatOf(file: string): Format | undefined {
  return (Object.keys(FORMATS) as Format[]).find((format) => FORMATS[format].test(file));
}

function listFolder(folder: string): Dirent[] {
  return entriesOf(folder).sort((a, b) => compareTexts(a.name, b.name));
}

/** Paths relative to `folder`, with `/`. `above` keeps a link from leading in a circle. */
function filesIn(folder: string, above: string[] = []): string[] {
  const real = realpathSync(folder);
  if (above.includes(real) || above.length > MAX_FOLDER_DEPTH) return [];
  return listFolder(folder).flatMap((child) => {
    if (NO_INPUT.test(child.name)) return [];
    const path = join(folder, child.name);
    const isFolder = (child.isSymbolicLink() ? statOf(path) : child)?.isDirectory();
    if (!isFolder) return formatOf(child.name) ? [child.name] : [];
    return filesIn(path, [...above, real]).map((name) => `${child.name}/${name}`);
  });
}

/** Transcription tools write `NAME.gt.txt`, and file their exports under `page/`, `alto/` or `txt/`. */
function matchFile(loading: Loading, name: string, image?: string): Match[] {
  const plain = name
    .replace(/\.(?:gt|page|alto)$/i, "")
    .replace(/(^|\/)(?:page|alto|txt)\/(?=[^/]+$)/i, "$1");
  const names = new Set([name, plain, image ?? name]);
  for (const candidate of names) {
    const matches = loading.match(candidate);
    if (matches.length > 0) return matches;
  }
  return [];
}

/** `relative` names the file within its source's folder; a file that is a source by itself has none. */
async function readFile(
  loading: Loading,
  source: TruthSource,
  file: string,
  relative?: string,
): Promise<Entry[]> {
  const name = (relative ?? basename(file)).slice(0, -extname(file).length || undefined).normalize("NFC");
  // Asked only when needed: a name that matches nothing is looked for in every way.
  const namesItem = (): boolean => matchFile(loading, name).length > 0;
  const own = (content: Content, found = matchFile(loading, name)): Entry[] => [
    { name, matches: found, source, file, isOwnFile: true, content },
  ];
  const isAlone = relative === undefined;
  const named = formatOf(file) ?? "table";
  // Excel saves "Unicode text", which is a table, as .txt.
  const format = named === "text" && isAlone && !namesItem() ? "table" : named;
  const bytes = loading.read(file);

  if (format === "table") {
    const table = await readTable(file, {
      bytes,
      sheet: source.sheet,
      headings: [...loading.headings, source.column ?? ""],
    });
    const column = isAlone || !namesItem() ? itemColumnOf(loading, source, table) : undefined;
    const namesItems =
      column !== undefined && table.rows.some(({ cells }) => loading.match(cells[column] ?? "").length > 0);
    if (namesItems || (isAlone && !namesItem())) return tableEntries(loading, source, table);
    for (const { line } of table.notes.slice(0, 1))
      loading.problems.push(
        warning(
          "this looks like a note below the table, and is left out. If it is a row, remove the blank line above it.",
          { file, line },
        ),
      );
    return own({ kind: "table", table, rows: table.rows });
  }
  const text = decodeText(bytes);
  if (format === "json" || format === "lines") {
    // Either extension is used for either form.
    const isLines =
      format === "lines" ? !/^\s*\[/.test(text) : /^\{.*\}\r?\n\{/.test(text.slice(0, 100_000).trimStart());
    if (!isAlone || namesItem()) return own(await jsonContent(loading, file, text, isLines));
    return !isLines
      ? jsonEntries(loading, source, file, text)
      : jsonLinesEntries(loading, source, file, text);
  }
  if (format === "xml" && /<(?:\w+:)?(?:PcGts|alto)[\s>]/.test(text)) {
    const page = (await import("./page-xml.ts")).readPageXml(file, text);
    if (page)
      return own({ kind: "text", text: page.text, isXml: true }, matchFile(loading, name, page.image));
  }
  if (format === "xml" && !Object.values(loading.fields).some(({ type }) => type === "xml")) {
    // An export comes with mets.xml and metadata.xml.
    if (!namesItem() && !isAlone) return [];
    throw new InputError("this XML is neither PAGE nor ALTO. Export it as one of these, or as plain text.", {
      file,
    });
  }
  if (text.includes("\0"))
    throw new InputError("this is not plain text. Save it as text in UTF-8.", { file });
  return own({ kind: "text", text: text.replace(/\r\n?/g, "\n").trimEnd(), isXml: false });
}

export async function readSource(loading: Loading, source: TruthSource): Promise<Entry[]> {
  const { folder, fields, declaredAt, problems } = loading;
  if (source.field !== undefined && !Object.hasOwn(fields, source.field)) {
    const hint = didYouMean(source.field, Object.keys(fields));
    throw new InputError(
      `the truth in "${source.path}" is for "${source.field}", which is not a field.${hint}`,
      declaredAt,
    );
  }
  const path = sourcePath(folder, source);
  const stats = statOf(path);
  if (stats === undefined) {
    const hint = didYouMean(source.path, statOf(folder) ? listFolder(folder).map(({ name }) => name) : []);
    problems.push(
      error(
        `the truth "${source.path}" does not exist. Paths start from the benchmark's folder.${hint}`,
        declaredAt,
      ),
    );
    return [];
  }
  if (!stats.isDirectory()) return readFile(loading, source, path);

  // The truth may share its folder with the documents, or with the benchmark's own files.
  const others = new Set(
    [CORRECTIONS, EDIT_LOG, MODEL_DRAFTS, DISMISSALS].map((name) => resolve(folder, name)),
  );
  for (const { pages } of loading.items) for (const { file } of pages) others.add(file.path);
  for (const other of loading.sources) others.add(sourcePath(folder, other));
  for (const [file, bytes] of loading.rewrites) if (bytes === undefined) others.add(file);
  const entries: Entry[][] = [];
  const tried = [...loading.rewrites.keys()].filter((file) => file.startsWith(path + sep));
  for (const relative of new Set([
    ...filesIn(path),
    ...tried.map((file) => file.slice(path.length + 1).replaceAll(sep, "/")),
  ])) {
    const file = join(path, relative);
    if (others.has(file)) continue;
    // A file that is passed over need not be readable.
    const isSkipped =
      source.unmatched === "skip" &&
      matchFile(loading, relative.slice(0, -extname(file).length)).length === 0;
    entries.push(
      (await collecting(isSkipped && formatOf(file) !== "xml" ? [] : problems, () =>
        readFile(loading, source, file, relative),
      )) ?? [],
    );
  }
  return entries.flat();
}

export function sourcePath(folder: string, source: TruthSource): string {
  return resolveTyped(folder, source.path);
}
