import type { JSX } from "preact";
import { isObject } from "../../src/support/json.ts";
import { count } from "../../src/support/words.ts";
import { alternativesOf } from "../data/format.ts";
import type { Json } from "../data/types.ts";
import { Nothing } from "./difference.tsx";

const LONG_TEXT = 300;

/** A long text is folded, so that it does not push the answers out of sight. */
function Text({ text }: { text: string }): JSX.Element {
  const whole = (
    <span class="text" dir="auto">
      {text}
    </span>
  );
  if (text.length <= LONG_TEXT) return whole;
  return (
    <details>
      <summary>
        <small>{count(text.length, "character")}</small> <bdi>{text.slice(0, 120)}</bdi>
      </summary>
      {whole}
    </details>
  );
}

/** A value of the truth, however nested. */
export function Value({ value }: { value: Json | undefined }): JSX.Element {
  if (value === undefined || value === "?") return <em class="muted">unlabelled</em>;
  if (value === null || value === "" || (Array.isArray(value) && value.length === 0)) return <Nothing />;
  const alternatives = alternativesOf(value);
  if (Array.isArray(value) && value.some((one) => isObject(one) && !alternativesOf(one))) {
    return (
      <details>
        <summary>{count(value.length, "row")}</summary>
        <ol>
          {value.map((row, at) => (
            <li key={at}>
              <Value value={row} />
            </li>
          ))}
        </ol>
      </details>
    );
  }
  if (Array.isArray(value) && value.every((one) => typeof one === "number"))
    return <Text text={value.join(", ")} />;
  const parts = alternatives ?? (Array.isArray(value) ? value : undefined);
  if (parts) {
    return (
      <>
        {parts.map((part, at) => (
          <span key={at}>
            {at > 0 && <em class="muted">{alternatives ? " or " : " · "}</em>}
            <Value value={part} />
          </span>
        ))}
      </>
    );
  }
  if (!isObject(value)) return <Text text={String(value)} />;
  const filled = Object.entries(value).filter(([, inner]) => inner !== null && inner !== "");
  if (filled.length === 0) return <Nothing />;
  return (
    <dl class="members">
      {filled.map(([name, inner]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            <Value value={inner} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
