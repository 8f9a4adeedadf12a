import { useLayoutEffect, useState } from "preact/hooks";
import { changes, isPartial, load } from "./source.ts";
import type { Address, PageOf, Pages } from "./types.ts";

export interface Loaded<T> {
  data?: T;
  error?: string;
  /** Whether `data` is that of an earlier address, kept on screen so that the page does not flash. */
  isStale: boolean;
}

/** A page's data, loaded again whenever the project changes. */
export function usePage<K extends keyof Pages>(address: Address<K> | undefined): Loaded<PageOf<K>> {
  const key = JSON.stringify(address);
  const [state, setState] = useState<{ key?: string; data?: PageOf<K>; error?: string }>({});
  // Before the paint, so that a page that was loaded ahead appears in the same frame.
  useLayoutEffect(() => {
    if (key === undefined) return;
    let latest = 0;
    const refresh = (): void => {
      const turn = ++latest;
      load<K>(JSON.parse(key)).then(
        (data) => {
          if (turn !== latest) return;
          // A whole page stays until the next is whole.
          setState((now) =>
            isPartial(data) && now.key === key && now.data && !isPartial(now.data) ? now : { key, data },
          );
          if (isPartial(data)) refresh();
        },
        (cause: Error) => turn === latest && setState({ key, error: cause.message }),
      );
    };
    refresh();
    changes.addEventListener("change", refresh);
    return () => {
      latest++;
      changes.removeEventListener("change", refresh);
    };
  }, [key]);
  return { data: state.data, error: state.key === key ? state.error : undefined, isStale: state.key !== key };
}
