import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { SiteProps } from "../data/context.ts";
import type { DraftedPage, QuestionDecided, QuestionDecision } from "../data/types.ts";
import { usePage } from "../data/use-page.ts";
import { Scan } from "../item/scan.tsx";
import { Notice, Wait } from "../parts/notice.tsx";
import { ONE_PRESS, useChange } from "./use-change.ts";

const LETTERS = ["A", "B", "C", "D", "E"];
const DONE = { accept: "Accepted", edit: "Edited and accepted", reject: "Rejected", undecided: "" };

type Next = NonNullable<DraftedPage["next"]>;

/** Goes through the questions that `generate` drafted: each is accepted, edited, rejected or skipped. */
export function DraftedQuestions({ route }: SiteProps): JSX.Element {
  const [skipped, setSkipped] = useState(0);
  const [last, setLast] = useState<QuestionDecided & { done: string }>();
  const { send, isBusy, error } = useChange<QuestionDecided>();
  const page = usePage<"drafted">(["drafted", String(skipped)]);
  const decide = async (decision: QuestionDecision): Promise<void> => {
    const decided = await send("decide", decision);
    if (decided) setLast(decision === last?.undo ? undefined : { ...decided, done: DONE[decision.decision] });
  };
  return (
    <>
      <header class="title">
        <h1>Drafted questions</h1>
        <p role="status">{page.data && `${page.data.waiting.toLocaleString("en")} undecided`}</p>
      </header>
      {last && (
        <p class="banner" role="status">
          <span>
            {last.done}, in the sheet of <bdi>{last.undo.benchmark}</bdi>. {last.warnings.join(" ")}
          </span>
          <button type="button" disabled={isBusy} onClick={() => decide(last.undo)}>
            Undo
          </button>
        </p>
      )}
      <Wait for={page}>
        {({ next, waiting }) =>
          next ? (
            <div class="desk">
              <Scan item={{ pages: next.pages, answers: [] }} route={route} />
              <QuestionForm
                key={next.question.version}
                {...next}
                {...{ decide, isBusy, error }}
                skip={() => setSkipped(skipped + 1)}
              />
            </div>
          ) : (
            <Notice title="Nothing is left">
              {error}{" "}
              {waiting > 0
                ? "What you skipped comes back when you open this page again."
                : 'The accepted questions are a benchmark now. "foliobench generate" drafts more.'}
            </Notice>
          )
        }
      </Wait>
    </>
  );
}

interface QuestionFormProps extends Next {
  decide(decision: QuestionDecision): void;
  skip(): void;
  isBusy: boolean;
  error: string;
}

function QuestionForm({
  question: draft,
  original,
  decide,
  skip,
  isBusy,
  error,
}: QuestionFormProps): JSX.Element {
  const { benchmark, version, language, question, options, answer, explanation } = draft;
  const [wording, setWording] = useState({ question, options, answer, explanation });
  const isEdited = JSON.stringify(wording) !== JSON.stringify({ question, options, answer, explanation });
  const right = wording.answer.split(",");
  const submit = (event: Event): void => {
    event.preventDefault();
    // An outdated translation counts only once a person has vouched for its wording.
    const isVouched = isEdited || draft.kind === "outdated translation";
    decide({
      benchmark,
      version,
      ...(isVouched ? { decision: "edit", changes: wording } : { decision: "accept" }),
    });
  };
  const text = (
    label: string,
    value: string,
    change: (value: string) => Partial<typeof wording>,
    rows: number,
  ): JSX.Element => (
    <textarea
      aria-label={label}
      {...{ rows, value }}
      dir="auto"
      lang={language}
      onInput={(event) => setWording({ ...wording, ...change(event.currentTarget.value) })}
    />
  );
  const toggled = (letter: string): string =>
    LETTERS.filter((one) => right.includes(one) !== (one === letter)).join();
  return (
    <form {...ONE_PRESS} class="readings drafted" aria-label="Drafted question" onSubmit={submit}>
      <p class="crumbs">
        <bdi>{benchmark}</bdi> · {draft.id} · {language} ·{" "}
        {draft.kind === "original" ? "model-drafted" : draft.kind}
      </p>
      {original && <p dir="auto">{original.question}</p>}
      {text("Question", wording.question, (value) => ({ question: value }), 3)}
      {LETTERS.filter((letter) => !original || letter in original.options).map((letter) => (
        <div key={letter} class="option">
          <label>
            <input
              type="checkbox"
              aria-label={`${letter} is right`}
              checked={right.includes(letter)}
              disabled={original !== undefined}
              onChange={() => setWording({ ...wording, answer: toggled(letter) })}
            />
            {letter}
          </label>
          <div>
            {original && <small dir="auto">{original.options[letter]}</small>}
            {text(
              `Option ${letter}`,
              wording.options[letter] ?? "",
              (value) => ({ options: { ...wording.options, [letter]: value } }),
              1,
            )}
          </div>
        </div>
      ))}
      {!original && (
        <>
          <span class="label">Explanation</span>
          {text("Explanation", wording.explanation, (value) => ({ explanation: value }), 2)}
        </>
      )}
      {draft.note && <p class="note">{draft.note}</p>}
      {draft.passage && (
        <details>
          <summary>
            <small>
              The passage, from <bdi>{draft.source}</bdi>
            </small>
          </summary>
          <p class="text">{draft.passage}</p>
        </details>
      )}
      {error && (
        <p class="refusal" role="alert">
          {error}
        </p>
      )}
      <div class="actions">
        <button type="submit" class="primary" disabled={isBusy}>
          {isEdited ? "Save and accept" : "Accept"}
        </button>
        <button
          type="button"
          disabled={isBusy}
          onClick={() => decide({ benchmark, version, decision: "reject" })}
        >
          Reject
        </button>
        <button type="button" onClick={skip}>
          Skip
        </button>
      </div>
    </form>
  );
}
