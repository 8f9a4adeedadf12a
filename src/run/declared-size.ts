import type { Page } from "../benchmark/item.ts";
import { namesIn } from "../benchmark/prompt.ts";
import type { Task } from "../benchmark/task.ts";
import { DEFAULT_DPI, type Transform } from "../media/image.ts";

const POINTS_PER_INCH = 72;

/** A page's size in pixels after the declared transforms, known without opening it. */
export function declaredSize(
  page: Page | undefined,
  transform: Transform,
): { width: number; height: number } {
  const { width, height } = page?.file.pages[page.index] ?? { width: 0, height: 0 };
  const drawn = page?.file.format === "pdf" ? (transform.dpi ?? DEFAULT_DPI) / POINTS_PER_INCH : 1;
  const scale = Math.min(drawn, (transform.longEdge ?? Infinity) / Math.max(width, height));
  return { width: Math.round(width * scale), height: Math.round(height * scale) };
}

/** A PDF page's own scan can have any size, so where the prompt states the size, the page is drawn. */
export function dpiFor({ prompt, system }: Task, declared: number | undefined): number | undefined {
  const names = [prompt, system].flatMap((text) => (text ? namesIn(text) : []));
  return declared ?? (names.includes("width") || names.includes("height") ? DEFAULT_DPI : undefined);
}
