import { LRUCache } from "lru-cache";
import { obtain } from "../support/collections.ts";
import type { PreparedImage } from "./image.ts";

const MEMORY_BYTES = 48_000_000;

/** Keeps the images used last. Callers that want the same one at once share the work; a failure is not kept. */
export function recentImages(): (key: string, make: () => Promise<PreparedImage>) => Promise<PreparedImage> {
  const pending = new Map<string, Promise<PreparedImage>>();
  const ready = new LRUCache<string, PreparedImage>({
    maxSize: MEMORY_BYTES,
    sizeCalculation: ({ base64 }) => base64.length,
  });
  return async (key, make) =>
    ready.get(key) ??
    obtain(pending, key, async () => {
      try {
        const image = await make();
        ready.set(key, image);
        return image;
      } finally {
        pending.delete(key);
      }
    });
}
