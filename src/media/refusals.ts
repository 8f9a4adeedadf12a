import type { Size } from "../benchmark/item.ts";
import { codeOf, InputError, messageOf } from "../support/problems.ts";

export const MAX_BYTES = 2_000_000_000;
export const MAX_TEXT_BYTES = 20_000_000;
const MAX_PAGES = 20_000;
const MAX_PIXELS = 500_000_000;
/** For what is decoded in WebAssembly, whose memory ends at 2 GB. */
export const MAX_WASM_PIXELS = 120_000_000;

export function damaged(reason: string): InputError {
  return new InputError(`the file is damaged (${reason}). Copy or export it again, or take it out.`);
}

export function cutShort(): InputError {
  return new InputError("the file is cut short. Copy or download it again, or take it out.");
}

export function unsupported(what: string): InputError {
  return new InputError(`${what}. Save it as PDF, JPEG, PNG, TIFF or plain text, or take it out.`);
}

export function checkBytes(bytes: number, most: number): void {
  if (bytes > most) throw new InputError(`the file is over the limit of ${most / 1e6} MB. Split it.`);
}

export function checkPages(pages: number): void {
  if (pages > MAX_PAGES)
    throw new InputError(`the file is over the limit of ${MAX_PAGES.toLocaleString("en")} pages. Split it.`);
}

export function checkPixels({ width, height }: Size, most = MAX_PIXELS): void {
  if (width < 1 || height < 1) throw damaged("a page has no size");
  if (width * height > most)
    throw new InputError(
      `a page of ${width} x ${height} pixels is over the limit of ${most / 1e6} million. Lower its resolution.`,
    );
}

/** Whatever went wrong in reading `file`, as an error that names it. */
export function refusalOf(cause: unknown, file: string): InputError {
  if (cause instanceof InputError)
    return new InputError(cause.problems.map((problem) => ({ ...problem, file })));
  if (cause instanceof Error && "syscall" in cause)
    return new InputError(
      `it cannot be read (${codeOf(cause)}). Check that it is there and that you may open it.`,
      { file },
    );
  return refusalOf(damaged(messageOf(cause).split("\n")[0] ?? ""), file);
}
