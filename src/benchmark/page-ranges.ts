import type { z } from "zod";
import type { Page, SourceFile } from "./item.ts";
import { label, oneOrMore } from "./shared-declarations.ts";

/** First and last page of each range, counted from 1. */
export type PageRanges = [number, number][];

export const pageRanges: z.ZodType<PageRanges> = oneOrMore(label).transform((written, context) =>
  written
    .flatMap((text) => text.split(/[,;]/))
    .map((range): [number, number] => {
      const [, first, dash, last] = /^(\d+)(?:\s*([-–—])\s*(\d*))?$/.exec(range.trim()) ?? [];
      const ends: [number, number] = [Number(first), dash ? Number(last || Infinity) : Number(first)];
      if (!(ends[0] >= 1 && ends[1] >= ends[0])) {
        context.addIssue({
          code: "custom",
          message: `"${range.trim()}" is no page. Write 1, 2-5, or 9- for the rest.`,
        });
      }
      return ends;
    }),
);

function isSelected(ranges: PageRanges | undefined, pageNumber: number): boolean {
  return ranges?.some(([first, last]) => first <= pageNumber && pageNumber <= last) ?? true;
}

/** The ranges apply to PDFs and other files of several pages. A single scan is always taken. */
export function selectedPages(file: SourceFile, ranges: PageRanges | undefined): Page[] {
  const isPaged = file.format === "pdf" || file.pages.length > 1;
  return file.pages.flatMap((_, index) =>
    !isPaged || isSelected(ranges, index + 1) ? [{ file, index }] : [],
  );
}
