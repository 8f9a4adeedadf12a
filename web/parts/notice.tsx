import type { ComponentChildren, JSX } from "preact";
import type { Loaded } from "../data/use-page.ts";

/** Stands where there is nothing to show, and says what to do next. */
export function Notice({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="notice">
      <strong>{title}</strong>
      <p>{children}</p>
    </div>
  );
}

interface WaitProps<T> {
  for: Loaded<T>;
  children(data: T): ComponentChildren;
}

export function Wait<T>({ for: { data, error, isStale }, children }: WaitProps<T>): JSX.Element {
  if (error) return <Notice title="This cannot be shown">{error}</Notice>;
  return (
    <div aria-busy={isStale || data === undefined}>
      {data === undefined ? <p class="loading">Reading the answers…</p> : children(data)}
    </div>
  );
}
