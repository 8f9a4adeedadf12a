import { basename } from "node:path";
import type { Page } from "../../benchmark/item.ts";
import type { Workspace } from "../workspace.ts";

export interface ScanImage {
  mediaType: string;
  bytes: Buffer;
}

/** Enough to read small hands when zoomed, and within what a phone decodes. */
const LONGEST_EDGE = 6000;

export function nameOf({ file, index }: Page): string {
  return basename(file.path) + (file.pages.length > 1 ? `, page ${index + 1}` : "");
}

/** A page as browsers can show it: upright, and converted only if it must be. */
export async function scanImage(workspace: Workspace, page: Page, dpi?: number): Promise<ScanImage> {
  const { mediaType, base64 } = await workspace.media.prepare(page, { dpi }, { maxEdge: LONGEST_EDGE });
  return { mediaType, bytes: Buffer.from(base64.toString("latin1"), "base64") };
}
