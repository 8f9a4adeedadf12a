import type { JSX } from "preact";
import { isObject } from "../../src/support/json.ts";
import { alternativesOf, member } from "../data/format.ts";
import type { Field, ItemPage, Json } from "../data/types.ts";

interface InputProps {
  label: string;
  field: Field;
  value: Json;
  onChange(value: Json): void;
  options: ItemPage["options"];
  /** Only the truth may have alternatives. */
  isTruth: boolean;
}

const HINTS: Partial<Record<Field["type"], string>> = {
  date: "1926-02-16",
  time: "20:15",
  box: "left, top, right, bottom",
};

/** The controls for a value of any field, made from its declaration. */
export function ValueInput(props: InputProps): JSX.Element {
  const { label, field, value, onChange } = props;
  const alternatives = alternativesOf(value);
  if (alternatives) {
    const change = (anyOf: Json[]): void => onChange(anyOf.length > 1 ? { anyOf } : (anyOf[0] ?? null));
    return <Several {...props} noun="alternative" values={alternatives} onChange={change} />;
  }
  if (field.type === "object") return <Members {...props} />;
  if (field.type === "rows" || field.type === "list") {
    const of = field.of ?? { type: "object", fields: field.fields };
    const values = Array.isArray(value) ? value : value === null ? [] : [value];
    return <Several {...props} field={of} noun={of.type === "object" ? "row" : "entry"} values={values} />;
  }
  return (
    <div class="with-button">
      <Scalar {...props} />
      {props.isTruth && !/alternative \d+$/.test(label) && (
        <button
          type="button"
          class="quiet"
          aria-label={`or… another value for ${label}`}
          title="Add another value that is also right"
          onClick={() => onChange({ anyOf: [value, null] })}
        >
          or…
        </button>
      )}
    </div>
  );
}

function Several(
  props: Omit<InputProps, "onChange"> & { noun: string; values: Json[]; onChange(values: Json[]): void },
): JSX.Element {
  const { label, noun, values, onChange } = props;
  return (
    <div class={`several ${noun}`}>
      {values.map((one, at) => (
        <div key={at} class="with-button">
          <ValueInput
            {...props}
            label={`${label}, ${noun} ${at + 1}`}
            value={one}
            onChange={(next) => onChange(values.with(at, next))}
          />
          <button
            type="button"
            class="quiet"
            aria-label={`Remove ${label}, ${noun} ${at + 1}`}
            onClick={() => onChange(values.toSpliced(at, 1))}
          >
            Remove
          </button>
        </div>
      ))}
      <button type="button" class="quiet" onClick={() => onChange([...values, null])}>
        + Add {noun}
      </button>
    </div>
  );
}

function Members(props: InputProps): JSX.Element {
  const { label, field, value, onChange } = props;
  const record = isObject(value) ? value : {};
  return (
    <div class="member-inputs">
      {Object.entries(field.fields ?? {}).map(([name, inner]) => (
        <div key={name}>
          <span class="label">{name}</span>
          <ValueInput
            {...props}
            label={`${label}, ${name}`}
            field={inner}
            value={member(record, name) ?? null}
            onChange={(next) => onChange({ ...record, [name]: next })}
          />
        </div>
      ))}
    </div>
  );
}

function typed({ type }: Field, text: string): Json {
  if (text === "") return null;
  if (type === "boolean" && ["true", "false"].includes(text)) return text === "true";
  return type === "number" && Number.isFinite(Number(text)) && String(Number(text)) === text
    ? Number(text)
    : text;
}

function Scalar({ label, field, value, onChange, options }: InputProps): JSX.Element {
  const text = Array.isArray(value)
    ? value.join(", ")
    : isObject(value)
      ? JSON.stringify(value)
      : String(value ?? "");
  const common = {
    "aria-label": label,
    dir: "auto" as const,
    value: text,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      onChange(typed(field, currentTarget.value)),
  };
  const permitted = field.type === "boolean" ? ["true", "false"] : field.values;
  if (permitted) {
    return (
      <select {...common}>
        {[...new Set(["", ...permitted, text])].map((one) => (
          <option key={one} value={one}>
            {one || "(nothing)"}
          </option>
        ))}
      </select>
    );
  }
  // An input would drop line breaks.
  if (["transcription", "xml"].includes(field.type) || /[\r\n]/.test(text))
    return (
      <textarea
        {...common}
        spellcheck={false}
        rows={Math.min(18, 2 + text.split("\n").length + Math.floor(text.length / 90))}
      />
    );
  const hint = HINTS[field.type] ?? options.map(({ key }) => key).join(", ");
  return <input {...common} type="text" spellcheck={false} autocomplete="off" placeholder={hint} />;
}
