import type { ComponentChildren, JSX } from "preact";

interface ScrollerProps {
  label: string;
  class?: string;
  onScroll?: JSX.UIEventHandler<HTMLElement>;
  children: ComponentChildren;
}

/** Holds what may be larger than the page. */
export function Scroller({ label, class: kind = "", ...rest }: ScrollerProps): JSX.Element {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard
  return <section class={`scroller ${kind}`} aria-label={label} tabIndex={0} {...rest} />;
}
