import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

export interface Size {
  width: number;
  height: number;
}

/** What is narrower is hidden, or not laid out yet. */
const NARROWEST = 100;

export function useSize(): [RefObject<HTMLDivElement>, Size] {
  const element = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState({ width: 600, height: 600 });
  useLayoutEffect(() => {
    const box = element.current;
    if (!box) return;
    const measure = (): void => {
      if (box.clientWidth > NARROWEST) setSize({ width: box.clientWidth, height: box.clientHeight });
    };
    const observer = new ResizeObserver(measure);
    observer.observe(box);
    measure();
    return () => observer.disconnect();
  }, []);
  return [element, size];
}
