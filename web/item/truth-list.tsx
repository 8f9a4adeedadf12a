import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { groupBy } from "../../src/support/collections.ts";
import { member } from "../data/format.ts";
import type { Route } from "../data/route.ts";
import type { Field, ItemPage } from "../data/types.ts";
import { TruthForm } from "../editing/truth-form.tsx";
import { Undo } from "../editing/undo.tsx";
import { isFaulty, Side } from "./difference.tsx";
import { Value } from "./value.tsx";

const MOST_READINGS = 3;
const LONGEST_READING = 120;

interface TruthListProps {
  board: string;
  item: ItemPage;
  route: Route;
}

export function TruthList({ board, item, route }: TruthListProps): JSX.Element {
  return (
    <section aria-label="Truth">
      <h2>Truth</h2>
      {item.lastEdit && <Undo key={item.lastEdit.id} board={board} edit={item.lastEdit} />}
      <dl class="truth">
        {Object.entries(item.fields).map(([name, field]) => (
          <TruthField key={name} {...{ board, item, route, name, field }} />
        ))}
      </dl>
    </section>
  );
}

function TruthField({
  board,
  item,
  route,
  name,
  field,
}: TruthListProps & { name: string; field: Field }): JSX.Element {
  const [isEditing, setEditing] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const close = (): void => {
    setEditing(false);
    button.current?.focus();
  };
  return (
    <div class={name === route.field ? "sought" : undefined}>
      <dt title={field.description}>
        <bdi>{name}</bdi>
      </dt>
      <dd>
        {isEditing ? (
          <TruthForm {...{ board, item, name, field }} reason="corrected in the viewer" onSaved={close}>
            <button type="button" class="quiet" onClick={close}>
              Cancel
            </button>
          </TruthForm>
        ) : (
          <>
            <div class="held">
              <Value value={member(item.truth, name)} />
            </div>
            <OtherReadings item={item} name={name} />
          </>
        )}
      </dd>
      {item.versions && (
        <dd>
          <button
            ref={button}
            type="button"
            class="quiet"
            aria-label={`Edit ${name}`}
            onClick={() => setEditing(true)}
          >
            Edit
          </button>
        </dd>
      )}
    </div>
  );
}

/** What was read instead, commonest first: where many agree, the truth may be what is wrong. */
function OtherReadings({ item, name }: { item: ItemPage; name: string }): JSX.Element {
  const given = item.answers.flatMap(({ contender, cells }) =>
    cells.filter(({ path }) => path.length === 1 && path[0] === name).map((cell) => ({ contender, cell })),
  );
  const faulty = given.filter(
    ({ cell }) => isFaulty(cell) && Math.max(cell.truth.length, cell.answer?.length ?? 0) <= LONGEST_READING,
  );
  const readings = [...groupBy(faulty, ({ cell }) => cell.answer).values()].sort(
    (a, b) => b.length - a.length,
  );
  return (
    <ul class="other-readings">
      {readings.slice(0, MOST_READINGS).map(
        ([first, ...rest]) =>
          first && (
            <li key={first.cell.answer}>
              <Side cell={first.cell} side="answer" />{" "}
              <small>
                {rest.length > 0 ? `${rest.length + 1} of ${given.length} answers` : first.contender}
              </small>
            </li>
          ),
      )}
    </ul>
  );
}
