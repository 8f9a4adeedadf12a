import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { count } from "../../src/support/words.ts";
import { ask, reload, settled } from "../data/source.ts";
import type { Pulse } from "../data/types.ts";

const PAUSE_MS = 1000;

/** Follows the project: shows a run's progress, and has the pages reload when anything has changed. */
export function LiveProgress(): JSX.Element {
  const [{ running, error }, setState] = useState<Partial<Pulse> & { error?: string }>({});
  useEffect(() => {
    let version: string | undefined;
    const poll = async (): Promise<void> => {
      try {
        if (document.hidden && version !== undefined) return;
        const pulse = await ask<Pulse>("pulse");
        if (version !== undefined && pulse.version !== version) reload();
        version = pulse.version;
        setState(pulse);
      } catch (cause) {
        version = "";
        setState({ error: (cause as Error).message });
      } finally {
        await settled();
        setTimeout(poll, PAUSE_MS);
      }
    };
    poll();
  }, []);
  return (
    <div>
      {error && (
        <p class="banner" role="alert">
          {error}
        </p>
      )}
      {running?.map(({ board, done, failed, total }) => (
        <p class="banner" key={board}>
          <span>
            Running <bdi>{board}</bdi>: {done.toLocaleString("en")} of {count(total, "answer")}
            {failed > 0 && `, ${failed} failed`}
          </span>
          <progress value={done} max={total} aria-label={`Progress of ${board}`} />
        </p>
      ))}
    </div>
  );
}
