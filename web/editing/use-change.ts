import { useState } from "preact/hooks";
import { ask, reload } from "../data/source.ts";
import type { SavedChange } from "../data/types.ts";

interface Changing<T> {
  /** Resolves to nothing if the change was refused. */
  send(path: "edit" | "undo" | "decide", body: object): Promise<T | undefined>;
  isBusy: boolean;
  error: string;
}

/** The next form of a queue appears under the same finger, and a held key or a double click would save it unseen. */
export const ONE_PRESS = {
  onKeyDownCapture(event: KeyboardEvent): void {
    const isTyping = event.target instanceof HTMLTextAreaElement;
    if (event.repeat && event.key === "Enter" && !isTyping) event.preventDefault();
  },
  onClickCapture(event: MouseEvent): void {
    if (event.detail < 2 || !(event.target instanceof HTMLButtonElement)) return;
    event.preventDefault();
    event.stopPropagation();
  },
};

export function useChange<T = SavedChange>(): Changing<T> {
  const [state, setState] = useState({ isBusy: false, error: "" });
  const send: Changing<T>["send"] = async (path, body) => {
    setState({ isBusy: true, error: "" });
    try {
      const saved = await ask<T>(path, body);
      setState({ isBusy: false, error: "" });
      return saved;
    } catch (cause) {
      const { message } = cause as Error;
      setState({ isBusy: false, error: message.charAt(0).toUpperCase() + message.slice(1) });
      return undefined;
    } finally {
      reload();
    }
  };
  return { ...state, send };
}
