import type { JSX } from "preact";
import type { SavedChange } from "../data/types.ts";
import { ONE_PRESS, useChange } from "./use-change.ts";

interface UndoProps {
  board: string;
  edit: SavedChange & { field: string; queue?: string; dismiss?: boolean };
  onUndone?(): void;
}

export function Undo({ board, edit: { id, field, file, queue, dismiss }, onUndone }: UndoProps): JSX.Element {
  const { send, isBusy, error } = useChange();
  const undo = async (): Promise<void> => {
    if (await send("undo", { board, id, queue })) onUndone?.();
  };
  return (
    <p {...ONE_PRESS} class="banner" role="status">
      <span>{error || (dismiss ? `Left “${field}” as it was.` : `Saved “${field}” in ${file}.`)}</span>
      <button type="button" disabled={isBusy} onClick={undo}>
        Undo
      </button>
    </p>
  );
}
