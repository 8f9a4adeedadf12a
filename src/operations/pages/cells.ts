import { settleTruth } from "../../fields/truth-values.ts";
import { type AlignedSpan, alignCharacters } from "../../scoring/align-characters.ts";
import type { ExplainedCell } from "../../scoring/scorer.ts";
import { sum } from "../../support/collections.ts";
import type { Json } from "../../support/json.ts";
import type { Box, Cell } from "./page-data.ts";

export type AlignedCell = Cell<AlignedSpan>;

/** The types in which a slip of a few characters means something. */
const SPELT = new Set(["exact", "text", "fuzzy", "transcription", "name", "xml", "number", "date", "time"]);
/** Aligning takes time with the product of the lengths; texts beyond this are shown unmarked. */
const LARGEST_ALIGNMENT = 50_000 ** 2;
/** An answer this much longer than the truth has run on, and is shown unmarked too. */
const RUNAWAY = { times: 3, characters: 1000 };

function textOf(value: Json): string {
  if (value === null) return "";
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

function boxOf({ declared }: ExplainedCell, written: Json): Box | undefined {
  const value = settleTruth(declared, [written])[0]?.value;
  const isBox = Array.isArray(value) && value.length === 4 && value.every((side) => typeof side === "number");
  return isBox ? (value as Box) : undefined;
}

/** Joins neighbouring differences, so that ü read as ii is one slip, and passes over spacing that is not scored. */
function slipsOf(spans: AlignedSpan[], countsSpacing: boolean): AlignedSpan[] {
  const joined: AlignedSpan[] = [];
  for (const span of spans) {
    const last = joined.at(-1);
    if (!last || last.kind === "same" || span.kind === "same") joined.push(span);
    else
      Object.assign(last, {
        kind: "changed",
        truth: last.truth + span.truth,
        answer: last.answer + span.answer,
      });
  }
  if (countsSpacing) return joined;
  const isSpacing = ({ truth, answer }: AlignedSpan): boolean => /^\s+$/.test(truth) && /^\s+$/.test(answer);
  return joined.map((span) => (isSpacing(span) ? { kind: "same", truth: " ", answer: " " } : span));
}

/** Makes cells ready to show. Contenders often agree, so one of these serves all answers to an item. */
export function cellShower(): (cell: ExplainedCell) => AlignedCell {
  const aligned = new Map<string, AlignedCell["spans"]>();
  const spansOf = (truth: string, answer: string, countsSpacing: boolean): AlignedCell["spans"] => {
    const key = `${countsSpacing} ${truth.length} ${truth}${answer}`;
    if (!aligned.has(key)) {
      const isTooLong =
        truth.length * answer.length > LARGEST_ALIGNMENT ||
        answer.length > truth.length * RUNAWAY.times + RUNAWAY.characters;
      const spans = isTooLong ? [] : alignCharacters(truth, answer);
      const same = sum(spans.map((span) => (span.kind === "same" ? span.truth.length : 0)));
      // Between unrelated texts the matching letters are chance, and marks would only clutter.
      aligned.set(
        key,
        same >= Math.min(truth.length, answer.length) * 0.5 && same > 0
          ? slipsOf(spans, countsSpacing)
          : undefined,
      );
    }
    return aligned.get(key);
  };
  return (explained) => {
    const { path, rows, declared } = explained;
    const [truth, answer] = [textOf(explained.truth), textOf(explained.answer)];
    const cell: AlignedCell = { path, class: explained.class, truth };
    if (answer !== truth) cell.answer = answer;
    if (rows.length > 0) cell.rows = rows;
    if (explained.class === "wrong" && SPELT.has(declared.type))
      cell.spans = spansOf(truth, answer, ["exact", "transcription"].includes(declared.type));
    if (declared.type === "box")
      cell.boxes = { truth: boxOf(explained, explained.truth), answer: boxOf(explained, explained.answer) };
    return cell;
  };
}

/** Keeps a page small: shared text goes once, and the empty cells of lists, which no page shows, not at all. */
export function lightened(cells: AlignedCell[]): Cell[] {
  return cells
    .filter((cell) => cell.class !== "rightlyEmpty" || !cell.rows)
    .map((cell) => {
      const spans = cell.spans?.map(({ kind, truth, answer }) =>
        kind === "same" ? truth : { truth, answer },
      );
      return spans ? { ...cell, spans } : cell;
    });
}
