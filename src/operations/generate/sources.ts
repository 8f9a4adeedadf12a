import { existsSync } from "node:fs";
import { resolve, sep } from "node:path";
import { sortNaturally } from "../../benchmark/file-names.ts";
import type { Page, SourceFile } from "../../benchmark/item.ts";
import { listFiles } from "../../benchmark/list-files.ts";
import { benchmarkFolder } from "../../benchmark/project.ts";
import { createGuard } from "../../benchmark/trust.ts";
import type { Media } from "../../media/media.ts";
import { error, InputError, type Problem, warning } from "../../support/problems.ts";
import type { Workspace } from "../workspace.ts";
import { draftedBenchmarks } from "./review.ts";

export interface Passage {
  /** The file's name, with the page of a PDF. */
  source: string;
  text: string;
}

/** As much of one text as is summarised at a time. */
export interface Section {
  name: string;
  passages: Passage[];
}

export interface Picture {
  name: string;
  page: Page;
}

interface Named {
  name: string;
  file: SourceFile;
}

const PASSAGE_LENGTH = 1200;
const PASSAGES_IN_SECTION = 12;
const isText = ({ file }: Named): boolean => file.format === "text" || file.format === "pdf";

/** The readable files at or below `paths`, each content once. */
async function filesIn(
  { project, media }: Workspace,
  paths: string[],
  warnings: Problem[],
): Promise<Named[]> {
  // The user has just typed these paths, so they need no further approval.
  const guard = createGuard(project.root, () => {});
  // The sources may be the project's own folder, and drafts are not drafted from.
  const drafted = draftedBenchmarks(project).map((name) => benchmarkFolder(project, name) + sep);
  const isDrafted = (path: string): boolean =>
    drafted.some(
      (folder) => path.startsWith(folder) && !paths.some((named) => resolve(named).startsWith(folder)),
    );
  const listed = paths.flatMap((path) => {
    if (!existsSync(path))
      throw new InputError("there is no such folder or file. Check the name.", { file: path });
    const found = listFiles(resolve(path), guard, {}).filter((file) => !isDrafted(file.path));
    return sortNaturally(found, ({ name }) => name);
  });
  const files = new Map<string, Named>();
  for (const [index, file] of (await media.inspect(listed.map(({ path }) => path))).entries()) {
    if ("severity" in file)
      warnings.push({ ...file, severity: "warning", message: `left out: ${file.message}` });
    else if (!files.has(file.hash)) files.set(file.hash, { name: listed[index]?.name ?? "", file });
  }
  return [...files.values()];
}

/** Cuts at the end of a paragraph, else of a sentence, else of a word. */
function cut(text: string): string[] {
  const plain = text.normalize("NFC").replace(/\r\n?/g, "\n").trim();
  const pieces: string[] = [];
  for (let start = 0; start < plain.length; ) {
    const isLast = start + PASSAGE_LENGTH >= plain.length;
    // A cut between the halves of a rare character would spoil it.
    const room = plain.slice(start, start + PASSAGE_LENGTH).replace(/(?<=.)[\uD800-\uDBFF]$/s, "");
    const ends = [/\n\s*\n/g, /[.!?؟]\s|[。！？]/g, /\s/g].map((mark) => {
      const last = [...room.matchAll(mark)].at(-1);
      return last ? last.index + last[0].length : 0;
    });
    const length = (isLast ? undefined : ends.find((end) => end > PASSAGE_LENGTH / 3)) ?? room.length;
    pieces.push(room.slice(0, length).trim());
    start += length;
  }
  return pieces.filter(Boolean);
}

async function passagesOf({ name, file }: Named, media: Media): Promise<Passage[]> {
  if (file.format === "text")
    return cut(media.text({ file, index: 0 })).map((text) => ({ source: name, text }));
  const passages: Passage[] = [];
  for (const index of file.pages.keys()) {
    const source = `${name}, page ${index + 1}`;
    passages.push(...cut(await media.textLayer(file.path, index)).map((text) => ({ source, text })));
  }
  return passages;
}

export async function readTexts(
  workspace: Workspace,
  paths: string[],
  warnings: Problem[],
): Promise<Section[]> {
  const sections: Section[] = [];
  for (const text of (await filesIn(workspace, paths, warnings)).filter(isText)) {
    const passages = await passagesOf(text, workspace.media);
    if (passages.length === 0)
      warnings.push(
        warning("left out: it holds no text. A scanned PDF needs OCR first.", { file: text.file.path }),
      );
    while (passages.length > 0)
      sections.push({ name: text.name, passages: passages.splice(0, PASSAGES_IN_SECTION) });
  }
  if (sections.length > 0) return sections;
  throw new InputError([
    ...warnings,
    error("There is no text to draft from. Give --texts plain text files or PDFs."),
  ]);
}

export async function readPictures(
  workspace: Workspace,
  paths: string[],
  warnings: Problem[],
): Promise<Picture[]> {
  const pictures: Picture[] = [];
  for (const { name, file } of (await filesIn(workspace, paths, warnings)).filter((one) => !isText(one))) {
    if (file.pages.length === 1) pictures.push({ name, page: { file, index: 0 } });
    else
      warnings.push(
        warning("left out: it has several pages. Save each picture by itself.", { file: file.path }),
      );
  }
  if (pictures.length > 0) return pictures;
  throw new InputError([
    ...warnings,
    error("There is no picture to ask about. Give --pictures a folder of images."),
  ]);
}
