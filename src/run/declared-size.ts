import type { Page, Size } from "../benchmark/item.ts";
import type { Task } from "../benchmark/task.ts";
import { placeholdersOf } from "../benchmark/task.ts";
import { DEFAULT_DPI, POINTS_PER_INCH, type Transform } from "../media/image.ts";

/** A page's size in pixels after the declared transforms, known without opening it. */
export function declaredSize(page: Page | undefined, transform: Transform): Size {
  const { width, height } = page?.file.pages[page.index] ?? { width: 0, height: 0 };
  const drawn = page?.file.format === "pdf" ? (transform.dpi ?? DEFAULT_DPI) / POINTS_PER_INCH : 1;
  const scale = Math.min(drawn, (transform.longEdge ?? Infinity) / Math.max(width, height));
  return { width: Math.round(width * scale), height: Math.round(height * scale) };
}

/** A PDF page's own scan can have any size, so where the prompt states the size, the page is drawn. */
export function dpiFor(task: Task, declared: number | undefined): number | undefined {
  const names = placeholdersOf(task);
  return declared ?? (names.includes("width") || names.includes("height") ? DEFAULT_DPI : undefined);
}
