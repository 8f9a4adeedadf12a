import { groupBy } from "../support/collections.ts";
import { error, type Problem, warning } from "../support/problems.ts";
import { count, listed } from "../support/words.ts";
import type { BenchmarkFile } from "./benchmark-file.ts";
import { isScanName, sortNaturally } from "./file-names.ts";
import type { Item, Page, SourceFile } from "./item.ts";
import type { ListedFile } from "./list-files.ts";
import { selectedPages } from "./page-ranges.ts";

/** Tells what each file is, or what is wrong with it. */
export type Inspect = (paths: string[]) => Promise<(SourceFile | Problem)[]>;

export type ItemRules = Pick<BenchmarkFile, "item" | "pages" | "documents">;

interface Document {
  name: string;
  /** The name without its extension. */
  stem: string;
  /** The stem without a page suffix. */
  id: string;
  pageNumber: number | undefined;
  file: SourceFile | Problem;
}

const PAGE_SUFFIX = /(?<=[^/])_p(\d+)$/i;
/** What cameras, archives and spreadsheets put beside documents. */
const SIDECAR = /\.(?:xmp|aae|thm|pp3|md5|sha\d*|xls[xmb]?|ods|numbers|db|ini|lnk|tmp|bak)$/i;
/** Documents in a folder of texts, but data about the scans in a folder of scans. */
const DATA = /\.(?:csv|tsv|jsonl?|xml|hocr|ya?ml|html?|css|js|log)$/i;
export const OFFICE = /\.(?:docx?|odt|rtf|pptx?|zip|mov|mp4)$/i;

function withoutSidecars(files: ListedFile[], problems: Problem[]): ListedFile[] {
  const hasScans = files.some(({ name }) => isScanName(name));
  const isUnread = ({ name }: ListedFile): boolean => hasScans && OFFICE.test(name);
  const unread = files.filter(isUnread);
  if (unread[0]) {
    const message = `passed over, as not scans: ${listed(unread.map(({ name }) => name))}. Save as PDF any that is a document.`;
    problems.push(warning(message, { file: unread[0].path }));
  }
  return files.filter(
    (file) => !SIDECAR.test(file.name) && !(hasScans && DATA.test(file.name)) && !isUnread(file),
  );
}

/** A page that was never copied looks like a model that misses half of a letter. */
function gapWarnings(groups: Map<string, Document[]>): Problem[] {
  const gaps = [...groups.values()].flatMap((members) =>
    members.flatMap(({ id, name, pageNumber, file }, at) => {
      const before = members[at - 1];
      const isGap = before?.id === id && (pageNumber ?? 0) > (before.pageNumber ?? Infinity) + 1;
      return isGap && "path" in file ? [{ name, file: file.path }] : [];
    }),
  );
  if (!gaps[0]) return [];
  const message = `the page numbers skip before ${listed(gaps.map(({ name }) => name))}. Add the missing scans, unless they were left out on purpose.`;
  return [warning(message, { file: gaps[0].file })];
}

function documentOf(name: string, file: SourceFile | Problem): Document {
  // "Brief 12.3.1921" has no extension.
  const stem = name.replace(/(?<=[^/])\.[a-z][a-z\d]{0,4}$/i, "");
  const number = PAGE_SUFFIX.exec(stem)?.[1];
  return {
    name,
    stem,
    id: stem.replace(PAGE_SUFFIX, ""),
    pageNumber: number ? Number(number) : undefined,
    file,
  };
}

const folderOf = (name: string): string => name.slice(0, Math.max(0, name.lastIndexOf("/")));

/**
 * Makes items of the files in a documents folder. An item with an unreadable file has no pages, so
 * that its truth still finds it and it is never sent in part.
 */
export async function itemsOfFiles(
  listing: ListedFile[],
  rules: ItemRules,
  inspect: Inspect,
  problems: Problem[],
): Promise<Item[]> {
  // Context files come without `documents`, and all of them are meant to be sent.
  const files = rules.documents ? withoutSidecars(listing, problems) : listing;
  const inspected = await inspect(files.map(({ path }) => path));
  const documents = inspected.map((file, index) => documentOf(files[index]?.name ?? "", file));
  const idOf = ({ id, name }: Document): string => (rules.item === "folder" && folderOf(name)) || id;
  const groups = groupBy(
    sortNaturally(documents, ({ stem }) => stem),
    idOf,
  );
  if (rules.item !== "page") problems.push(...gapWarnings(groups));
  return [...groups].flatMap(([id, members]) => {
    const faults = [
      ...members.flatMap(({ file }) => ("severity" in file ? [file] : [])),
      ...clashes(id, members),
    ];
    problems.push(...faults);
    const item = wholeItem(
      id,
      members,
      faults.length > 0 ? [] : members.flatMap((member) => pagesOf(member, rules)),
    );
    if (faults.length > 0) return [item];
    if (item.pages.length === 0) {
      problems.push(
        warning(`"pages" selects none of the pages of ${listed(item.names)}, so it is left out.`),
      );
      return [];
    }
    return rules.item === "page" ? pageItems(item, members, rules) : [item];
  });
}

/** `a.jpg` beside `a.png` may be one scan saved twice, and `a.txt` its transcription: neither is a second page. */
function clashes(id: string, members: Document[]): Problem[] {
  if (members.length === 1) return [];
  return [...groupBy(members, (member) => `${member.id}/${member.pageNumber}`).values()]
    .filter((same) => same.length > 1)
    .map((same) => {
      const [first] = same.flatMap(({ file }) => ("path" in file ? [file.path] : []));
      return error(
        `${count(same.length, "file")} stand for the same page of "${id}": ${listed(same.map(({ name }) => name))}. Move all but one away, or number them _p1, _p2 to send them together.`,
        { file: first },
      );
    });
}

function pagesOf({ file }: Document, { pages }: ItemRules): Page[] {
  return "severity" in file ? [] : selectedPages(file, pages);
}

function wholeItem(id: string, members: Document[], pages: Page[]): Item {
  const item: Item = { id, document: id, pages, names: members.map(({ name }) => name) };
  const folder = folderOf(id);
  if (folder) item.groups = { folder: [folder] };
  return item;
}

function pageItems(whole: Item, members: Document[], rules: ItemRules): Item[] {
  return members.flatMap((member) =>
    pagesOf(member, rules).map((page) => {
      const isAlone = page.file.pages.length === 1;
      const number = (isAlone ? member.pageNumber : undefined) ?? page.index + 1;
      const isPlainScan = isAlone && member.pageNumber === undefined && page.file.format !== "pdf";
      const id = isPlainScan ? whole.id : `${isAlone ? whole.id : member.stem}#${number}`;
      return { ...whole, id, pages: [page], names: [member.name], variables: { page: String(number) } };
    }),
  );
}
