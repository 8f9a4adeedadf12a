import type { Page } from "../benchmark/item.ts";
import type { Transform } from "../media/image.ts";

const POINTS_PER_INCH = 72;
const DEFAULT_DPI = 200;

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
