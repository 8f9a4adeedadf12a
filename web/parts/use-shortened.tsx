import type { JSX } from "preact";
import { useState } from "preact/hooks";

/** The first rows of a long list, and a button that shows the rest. */
export function useShortened<T>(all: T[], most: number): [T[], JSX.Element | null] {
  const [isWhole, setWhole] = useState(false);
  if (all.length <= most + 2) return [all, null];
  const button = (
    <button type="button" class="quiet more" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
      {isWhole ? `Show the first ${most}` : `Show all ${all.length.toLocaleString("en")}`}
    </button>
  );
  return [isWhole ? all : all.slice(0, most), button];
}
