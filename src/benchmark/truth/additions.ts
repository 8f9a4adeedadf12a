import { commonEnds } from "../../fields/text/distance.ts";
import { decodeText } from "../../support/text-file.ts";
import { type Change, type Rewrite, rewritten } from "./rewrites.ts";

/** The row, record or file that a rewrite adds for an item that had none there. */
export function addedBy({ gathered, subject }: Change, { file, bytes }: Rewrite): string | undefined {
  if (bytes === undefined || subject.entries.some((entry) => entry.file === file)) return undefined;
  const original = gathered.contents.get(file);
  const [before, after] = [original ? decodeText(original) : "", decodeText(bytes)];
  const [start, end] = commonEnds(before, after);
  return start + end === before.length ? after.slice(start, after.length - end) : undefined;
}

/** Takes out what an edit added, if it still stands as it was written: anything typed into it since is kept. */
export function removalRewrites(change: Change, file: string, added: string): Rewrite[] {
  const content = change.gathered.contents.get(file);
  if (content === undefined) return [];
  if (decodeText(content) === added) return [{ file, bytes: undefined }];
  return rewritten(change, file, (text) => {
    const at = text.indexOf(added);
    if (at === -1 || at !== text.lastIndexOf(added)) return undefined;
    const rest = text.slice(at + added.length);
    const endsLine = /[\r\n]$/.test(added) || /^(?:[\r\n]|$)/.test(rest);
    return endsLine || /\.json$/i.test(file) ? text.slice(0, at) + rest : undefined;
  });
}
