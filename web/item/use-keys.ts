import { useLayoutEffect } from "preact/hooks";

/** Keys of the whole page. They rest while the user types, or has a form open. */
export function useKeys(actions: Record<string, () => unknown>): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const isTaken = (event.target as Element).closest("input, textarea, select, form, .scroller");
      const isStep = /^(Arrow|[jk]$)/.test(event.key);
      if (isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
      if (!Object.hasOwn(actions, event.key) || (isStep && document.querySelector("form"))) return;
      event.preventDefault();
      actions[event.key]?.();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}
