import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { BoardProps } from "../data/context.ts";
import { member } from "../data/format.ts";
import { linkTo, set } from "../data/route.ts";
import type { QueueEntry, QueuePage, SavedChange } from "../data/types.ts";
import { usePage } from "../data/use-page.ts";
import { Question } from "../item/question.tsx";
import { Scan } from "../item/scan.tsx";
import { Value } from "../item/value.tsx";
import { Choice } from "../parts/choice.tsx";
import { Notice, Wait } from "../parts/notice.tsx";
import { TruthForm } from "./truth-form.tsx";
import { Undo } from "./undo.tsx";

const keyOf = ({ item, field }: QueueEntry): string => JSON.stringify([item, field]);

/** Goes through the values that wait for a person: each is accepted, edited, dismissed or skipped. */
export function Review(props: BoardProps): JSX.Element {
  const { board, route } = props;
  const loaded = usePage<"queues">(["queues", board.name]);
  const fullest = loaded.data?.find(({ total }) => total > 0)?.name;
  useEffect(() => {
    // A queue that has been worked off stays on screen, with its Undo.
    if (!route.queue && fullest) set({ queue: fullest });
  }, [route.queue, fullest]);
  return (
    <Wait for={loaded}>
      {(queues) => {
        const queue = queues.find(({ name }) => name === (route.queue || fullest)) ?? queues[0];
        const options = queues.map(({ name, title, total }): [string, string] => [
          name,
          `${title} (${total.toLocaleString("en")})`,
        ]);
        return (
          <>
            <div class="filters">
              <Choice label="Queue" route={route} setting="queue" options={options} fallback={queue?.name} />
            </div>
            {queue && <Queue key={queue.name} {...props} queue={queue} />}
          </>
        );
      }}
    </Wait>
  );
}

function Queue({ board, route, queue }: BoardProps & { queue: QueuePage }): JSX.Element {
  const [passed, setPassed] = useState<ReadonlySet<string>>(new Set());
  const [last, setLast] = useState<SavedChange & QueueEntry & { queue: string }>();
  const left = queue.entries.filter((entry) => !passed.has(keyOf(entry)));
  const [entry] = left;
  const page = usePage<"item" | "queued">(
    entry &&
      (queue.hasOwnDocuments
        ? ["queued", board.name, queue.name, entry.item]
        : ["item", board.name, entry.item]),
  );
  const pass = (done: QueueEntry): void => setPassed(new Set([...passed, keyOf(done)]));
  const takeBack = (): void => {
    setPassed(new Set([...passed].filter((key) => !last || key !== keyOf(last))));
    setLast(undefined);
  };
  const undo = last && <Undo key={last.id} board={board.name} edit={last} onUndone={takeBack} />;
  if (!entry) {
    return (
      <>
        {undo}
        <Notice title={`${queue.title}: nothing is left`}>
          {queue.entries.length > 0
            ? "What you skipped comes back when you open this page again."
            : queue.whenEmpty}
        </Notice>
      </>
    );
  }
  return (
    <Wait for={page}>
      {(item) => {
        const field = member(item.fields, entry.field);
        const current = member(item.truth, entry.field);
        const saved = (change: SavedChange): void => {
          setLast({ ...entry, ...change, queue: queue.name });
          pass(entry);
        };
        return (
          <div class="desk">
            <Scan item={item} route={route} />
            <div class="readings">
              <p class="crumbs" role="status">
                {queue.title} · {(queue.total - queue.entries.length + left.length).toLocaleString("en")} left
              </p>
              <h2>
                {queue.hasOwnDocuments ? (
                  <bdi>{entry.item}</bdi>
                ) : (
                  <a href={linkTo("item", { item: entry.item, field: entry.field })} dir="auto">
                    {entry.item}
                  </a>
                )}
                : <bdi>{entry.field}</bdi>
              </h2>
              <Question item={item} />
              {entry.reason.split("\n").map((line) => (
                <p key={line}>{line}</p>
              ))}
              {current !== undefined && JSON.stringify(current) !== JSON.stringify(entry.suggested) && (
                <div class="held">
                  <span class="label">{queue.hasOwnDocuments ? "value" : "truth"} now </span>
                  <Value value={current} />
                </div>
              )}
              {field && item.id === entry.item && (
                <TruthForm
                  key={keyOf(entry)}
                  {...{ item, field, queued: { queue, entry } }}
                  board={board.name}
                  name={entry.field}
                  reason={`${queue.title}: ${entry.reason}`}
                  onSaved={saved}
                >
                  <button type="button" onClick={() => pass(entry)}>
                    Skip
                  </button>
                </TruthForm>
              )}
              {undo}
            </div>
          </div>
        );
      }}
    </Wait>
  );
}
