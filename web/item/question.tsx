import type { JSX } from "preact";
import type { ItemPage } from "../data/types.ts";

/** What is particular to this item's prompt and, for a question, who took which option. */
export function Question({
  item: { variables, options, answers, language },
}: {
  item: ItemPage;
}): JSX.Element | null {
  const texts = Object.entries(variables);
  if (texts.length + options.length === 0) return null;
  return (
    <section class="question" aria-label="Question" dir="auto">
      {texts.map(([name, text]) => (
        <p key={name} lang={language}>
          {name !== "question" && <bdi class="label">{`${name} `}</bdi>}
          {text}
        </p>
      ))}
      <ul>
        {options.map(({ key, text, isRight }) => {
          const takers = new Set(
            answers.filter(({ taken }) => taken?.includes(key)).map((one) => one.contender),
          );
          return (
            <li key={key} class={isRight ? "is-right" : undefined}>
              <b>{key}</b>
              <div>
                <bdi lang={language}>{text}</bdi> {isRight && <span class="mark right">truth</span>}
                {takers.size > 0 && <small dir="ltr">Taken by {[...takers].join(", ")}</small>}
              </div>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
