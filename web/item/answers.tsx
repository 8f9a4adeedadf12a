import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { groupBy } from "../../src/support/collections.ts";
import { ERROR_KINDS } from "../charts/error-bars.tsx";
import { money, scoreText, seconds } from "../data/format.ts";
import { type Route, set } from "../data/route.ts";
import type { ItemPage, ShownAnswer, ShownRequest } from "../data/types.ts";
import { ContenderName } from "../parts/contender-name.tsx";
import { Scroller } from "../parts/scroller.tsx";
import { useShortened } from "../parts/use-shortened.tsx";
import { Cells } from "./cells.tsx";

const STATES: Partial<Record<ShownAnswer["state"], string>> = {
  truncated: "cut off",
  refused: "refused",
  unparseable: "unparseable",
  failed: "failed: no reply, not scored",
  pending: "waits for the judge",
};

interface AnswersProps {
  item: ItemPage;
  route: Route;
  /** Each contender's score by the published rules, if those were asked for. */
  published: Map<string, number | null> | undefined;
}

export function Answers({ item, route, published }: AnswersProps): JSX.Element {
  const isAsked = ({ contender }: ShownAnswer): boolean =>
    [route.contender, route.second].includes(contender);
  // The contender that the reader came for goes first; one opened here stays where it is.
  const [pinned] = useState([route.contender, route.second]);
  const ordered = item.answers.toSorted(
    (a, b) => Number(pinned.includes(b.contender)) - Number(pinned.includes(a.contender)),
  );
  const [shown, more] = useShortened(ordered, 15);
  const repeated = new Set(item.answers.filter(({ repeat }) => repeat > 0).map(({ contender }) => contender));
  return (
    <section aria-label="Answers">
      <h2>Answers {published && <small>Scores as published; cells by the default rules.</small>}</h2>
      {shown.length === 0 && <p class="note">No contender has answered this item yet.</p>}
      {[...new Set([...shown, ...ordered.filter(isAsked)])].map((answer) => (
        <Answer
          key={`${answer.contender} ${answer.repeat}`}
          answer={published ? { ...answer, score: published.get(answer.contender) ?? null } : answer}
          request={item.requests[answer.request ?? -1]}
          isAsked={isAsked(answer) || (!route.contender && answer === ordered[0])}
          isRepeated={repeated.has(answer.contender)}
          field={route.field}
        />
      ))}
      {more}
    </section>
  );
}

interface AnswerProps {
  answer: ShownAnswer;
  request: ShownRequest | undefined;
  isAsked: boolean;
  isRepeated: boolean;
  field: string;
}

function Answer({ answer, request, isAsked, isRepeated, field }: AnswerProps): JSX.Element {
  const [toggled, setToggled] = useState<boolean>();
  const isOpen = toggled ?? isAsked;
  const classes = groupBy(answer.cells, (cell) => cell.class);
  const faults = ERROR_KINDS.map((kind) => classes.has(kind) && `${classes.get(kind)?.length} ${kind}`);
  const summary = [STATES[answer.state], ...faults];
  const toggle = (): void => {
    setToggled(!isOpen);
    if (!isOpen) set({ contender: answer.contender });
  };
  return (
    <article class="answer-card">
      <h3>
        <button type="button" aria-expanded={isOpen} onClick={toggle}>
          <span>
            <ContenderName id={answer.contender} /> {isRepeated && <small>repeat {answer.repeat + 1}</small>}
          </span>
          <small>{summary.filter(Boolean).join(", ")}</small>
          <b class="score">{scoreText(answer.score)}</b>
        </button>
      </h3>
      {isOpen && (
        <div class="answer-body">
          <Cells cells={answer.cells} field={field} />
          {answer.repairs.length > 0 && <p class="note">Mended in reading: {answer.repairs.join("; ")}.</p>}
          <details open={answer.state !== "read" && answer.state !== "truncated"}>
            <summary>
              {answer.state === "failed" ? "Why it failed" : answer.members ? "Combined reply" : "Raw reply"}
            </summary>
            <Verbatim label="Reply" text={answer.reply} />
            <p class="note">
              Cost: {money(answer.costUsd)} · Time: {seconds(answer.seconds)}
            </p>
          </details>
          {answer.members ? (
            <p class="note">Combines the answers of {answer.members.join(", ")}.</p>
          ) : (
            <details>
              <summary>Request</summary>
              <Request request={request} sent={answer.sent} />
            </details>
          )}
        </div>
      )}
    </article>
  );
}

function Verbatim({ label, text }: { label: string; text: string }): JSX.Element {
  return (
    <Scroller label={label} class="verbatim">
      <span class="label">{label}</span>
      <pre dir="auto">{text}</pre>
    </Scroller>
  );
}

function Request({ request, sent }: Pick<AnswerProps, "request"> & Pick<ShownAnswer, "sent">): JSX.Element {
  if (!request)
    return <p class="note">This answer was imported, and its request was not recorded with it.</p>;
  const message = request.parts.map((part) => ("text" in part ? part.text : `[${part.document}]`));
  return (
    <>
      {request.system && <Verbatim label="System prompt" text={request.system} />}
      <Verbatim label="Message" text={message.join("\n\n")} />
      {request.schema && <Verbatim label="Schema" text={JSON.stringify(request.schema, null, 2)} />}
      {sent && <Verbatim label="As sent" text={JSON.stringify(sent, null, 2)} />}
    </>
  );
}
