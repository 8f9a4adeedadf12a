import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { member } from "../data/format.ts";
import type {
  Field,
  ItemPage,
  Json,
  QueueEntry,
  QueuePage,
  SavedChange,
  TruthChange,
} from "../data/types.ts";
import { Value } from "../item/value.tsx";
import { ONE_PRESS, useChange } from "./use-change.ts";
import { ValueInput } from "./value-input.tsx";

interface TruthFormProps {
  board: string;
  item: ItemPage;
  name: string;
  field: Field;
  /** Where the value waits in a queue. */
  queued?: { queue: QueuePage; entry: QueueEntry };
  /** For the log of edits. */
  reason: string;
  onSaved(saved: SavedChange & { dismiss?: boolean }): void;
  /** Further buttons. */
  children: ComponentChildren;
}

export function TruthForm(props: TruthFormProps): JSX.Element {
  const { board, item, name, field, queued, reason, onSaved, children } = props;
  const { suggested, alternatives = [] } = queued?.entry ?? {};
  const isTruth = !queued?.queue.hasOwnDocuments;
  const current = member(item.truth, name);
  const latest = member(item.versions ?? {}, name) ?? "";
  const [value, setValue] = useState<Json>(suggested === undefined ? (current ?? null) : suggested);
  // An edit is made against the value that its author saw, whatever has been loaded since.
  const [seen, setSeen] = useState(JSON.stringify(current));
  const [version, setVersion] = useState(latest);
  const isOvertaken = seen !== JSON.stringify(current);
  const { send, isBusy, error } = useChange();
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => form.current?.querySelector<HTMLElement>("input, textarea, select")?.focus(), []);

  const save = async (next: Json | undefined, dismiss?: boolean): Promise<void> => {
    const against = isOvertaken ? version : latest;
    const change: TruthChange = { board, item: item.id, field: name, value: next, version: against, reason };
    const saved = await send("edit", { ...change, queue: queued?.queue.name, dismiss });
    if (saved) onSaved({ ...saved, dismiss });
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    save(value);
  };
  const acknowledge = (): void => {
    setSeen(JSON.stringify(current));
    setVersion(latest);
  };
  const isSuggested = JSON.stringify(value) === JSON.stringify(suggested);
  const action = isSuggested ? "Accept" : value === null ? "Save as nothing" : "Save";
  return (
    <form {...ONE_PRESS} ref={form} onSubmit={submit} aria-label={`Truth for ${name}`}>
      {field.description && <p class="note">{field.description}</p>}
      <ValueInput
        label={name}
        field={field}
        value={value}
        onChange={setValue}
        options={item.options}
        isTruth={isTruth}
      />
      {alternatives.length > 0 && (
        <ul class="alternatives" aria-label="Other readings">
          {alternatives.map((other, at) => (
            <li key={at}>
              <button
                type="button"
                aria-label={`Use the reading of ${other.from}`}
                onClick={() => setValue(other.value)}
              >
                Use
              </button>
              <div class="held">
                <Value value={other.value} /> <small>{other.from}</small>
              </div>
            </li>
          ))}
        </ul>
      )}
      {isOvertaken && (
        <div class="banner" role="alert">
          <div>
            Meanwhile the file has changed this to: <Value value={current} />
          </div>
          <button type="button" onClick={acknowledge}>
            Keep mine
          </button>
        </div>
      )}
      {error && (
        <p class="refusal" role="alert">
          {error}
        </p>
      )}
      <div class="actions">
        <button type="submit" class="primary" disabled={isBusy || isOvertaken}>
          {action}
        </button>
        {queued?.queue.dismissal && (
          <button type="button" disabled={isBusy} onClick={() => save(undefined, true)}>
            {queued.queue.dismissal}
          </button>
        )}
        {children}
        {current !== undefined && isTruth && (
          <button
            type="button"
            class="quiet"
            disabled={isBusy || isOvertaken}
            onClick={() => save(undefined)}
          >
            Mark unlabelled
          </button>
        )}
      </div>
    </form>
  );
}
