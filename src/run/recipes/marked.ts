import type { Answer, Ledger } from "../../answers/answer.ts";
import type { Reading } from "../../answers/read-reply.ts";
import type { Item, Size } from "../../benchmark/item.ts";
import { renderPrompt, variableOf } from "../../benchmark/prompt.ts";
import { shownOptions } from "../../benchmark/shown-options.ts";
import type { Task } from "../../benchmark/task.ts";
import { choiceIn, UNLISTED } from "../../fields/choice/options.ts";
import type { Field, Values } from "../../fields/field.ts";
import { isMarked, isWeighed } from "../../fields/field.ts";
import { alternativesIn, filledParts, memberNamed } from "../../fields/loose-values.ts";
import { normalKey } from "../../fields/read-value.ts";
import { shapeOf } from "../../fields/shape.ts";
import { statedAnswer } from "../../fields/types/judged.ts";
import { type Verdicts, verdictKey } from "../../scoring/scorer.ts";
import type { Json } from "../../support/json.ts";
import { declaredSize } from "../declared-size.ts";
import type { Call, Content } from "../request.ts";
import type { Judge, Ruling } from "./judge.ts";
import { choiceQuestion, openQuestion, readChoiceVerdict, readOpenVerdict } from "./judge-prompts.ts";
import type { Outcome, Recipe } from "./recipe.ts";

export interface Marking {
  task: Task;
  judge: Judge | undefined;
  truthOf(item: Item): Values;
  /** Where the verdicts that are looked up are left for the scorer. */
  verdictsOn(item: Item): Verdicts;
  /** What tells the judge the question, where neither the item nor the field does. */
  prompt: Task["prompt"];
  /** Leaves fields of the other type alone. */
  only?: "choice" | "judged";
}

type Result = NonNullable<Outcome["result"]>;

const UNJUDGED: Ruling<never> = { verdict: undefined, spent: [], due: [] };
/** Stands for a reply that is not there yet, in estimates. */
const TYPICAL_REPLY = "An answer with a few words of explanation. ".repeat(8);

function textOf(field: Field, value: Json): string {
  if (typeof value === "string") return value;
  return filledParts(shapeOf(field), value)
    .map(({ text }) => text)
    .join(", ");
}

/** A run adopts the ad-hoc answers among `spent`. A verdict must be adopted too, at no charge to the contender. */
function uncharged(verdict: Answer): Answer {
  return { ...verdict, costUsd: 0, seconds: 0, inputTokens: null, outputTokens: null };
}

/**
 * Wraps a recipe whose task has `choice` or `judged` fields. Choices become their letters, and the judge is
 * asked about unclear choices and about open answers that differ from the truth.
 */
export function markedRecipe(inner: Recipe, marking: Marking): Recipe {
  const { task, judge, truthOf, verdictsOn, prompt, only } = marking;
  const names = Object.keys(task.fields);
  const marked = Object.entries(task.fields).filter(([, field]) =>
    only ? field.type === only : isMarked(field),
  );
  if (marked.length === 0) return inner;

  const isScored = (item: Item, name: string, field: Field): boolean =>
    isWeighed(field) && Object.hasOwn(truthOf(item), name);

  function questionOf(item: Item, name: string, { description }: Field): string {
    const asked = variableOf(item, "question");
    if (names.length > 1) return [asked, `The field "${name}".`, description].filter(Boolean).join("\n");
    const size = (): Size => declaredSize(item.pages[0], {});
    const { options } = shownOptions({ ...task, shuffleOptions: undefined }, item);
    return [asked, description].filter(Boolean).join("\n") || renderPrompt(prompt, item, size, options);
  }

  function referencesOf(item: Item, name: string, field: Field): string[] {
    const truth = truthOf(item)[name] ?? null;
    return (alternativesIn(truth) ?? [truth]).map((one) => textOf(field, one)).filter(Boolean);
  }

  function contentOf(item: Item, name: string, field: Field, reply: string): Content {
    const question = questionOf(item, name, field);
    return field.type === "choice"
      ? choiceQuestion({ question, options: shownOptions(task, item, field).options ?? UNLISTED, reply })
      : openQuestion({ question, references: referencesOf(item, name, field), reply: statedAnswer(reply) });
  }

  function mark(item: Item, outcome: Outcome, ledger: Ledger): Outcome {
    const reading = outcome.result?.read();
    if (!outcome.result || !reading?.values) return outcome;
    const values = { ...reading.values };
    const rulings: Ruling<unknown>[] = [];
    const settled: string[] = [];
    for (const [name, field] of marked) {
      const given = memberNamed(values, name, names) ?? null;
      const reply = textOf(field, given);
      const rule = <T>(read: (text: string) => T | undefined): T | undefined => {
        const ruling = judge?.rule(contentOf(item, name, field, reply), read, ledger) ?? UNJUDGED;
        rulings.push(ruling);
        if (ruling.verdict !== undefined) settled.push(name);
        return ruling.verdict;
      };
      if (field.type === "choice") {
        const { options = UNLISTED, original } = shownOptions(task, item, field);
        const { letters, sure } = choiceIn(reply, options);
        const isAsked = !sure && judge && isScored(item, name, field);
        const taken = (isAsked && rule((text) => readChoiceVerdict(text, options))) || letters;
        values[name] = original(taken).join(",") || null;
        continue;
      }
      const key = normalKey(field, given);
      const wanted = isScored(item, name, field) ? referencesOf(item, name, field) : [];
      if (key === "" || wanted.length === 0 || wanted.some((one) => normalKey(field, one) === key)) continue;
      const verdict = rule(readOpenVerdict);
      if (verdict !== undefined) verdictsOn(item).set(verdictKey(name, given), verdict);
    }
    const judging = rulings.flatMap(({ spent }) => spent);
    const final = { ...reading, values };
    return {
      ...outcome,
      state: settled.length < rulings.length ? "pending" : outcome.state,
      spent: [...outcome.spent, ...judging.filter(({ adhoc }) => adhoc).map(uncharged)],
      due: [...outcome.due, ...rulings.flatMap(({ due }) => due)],
      judging: {
        spent: judging.concat(outcome.judging?.spent ?? []),
        fields: settled.concat(outcome.judging?.fields ?? []),
      },
      result: { ...outcome.result, read: () => final },
    };
  }

  /** Any reply may turn out to need the judge, so an estimate counts a verdict for each. */
  function foresee(item: Item, outcome: Outcome, { via }: Judge): Outcome {
    const last = outcome.later.at(-1) ?? outcome.due.at(-1);
    if (!last) return outcome;
    const verdicts = marked
      .filter(([name, field]) => isScored(item, name, field))
      .map(
        ([name, field]): Call => ({
          setup: via.key,
          input: `${last.setup}${last.input}${name}`,
          repeat: last.repeat,
          via,
          content: () => contentOf(item, name, field, TYPICAL_REPLY),
        }),
      );
    return { ...outcome, later: [...outcome.later, ...verdicts] };
  }

  /** With nobody to ask, reading can wait: planning and `status` never need it. */
  function markLater(item: Item, outcome: Outcome, result: Result, ledger: Ledger): Outcome {
    const read = (): Reading => (mark(item, outcome, ledger).result ?? result).read();
    return { ...outcome, result: { ...result, read } };
  }

  const canWait = !judge && marked.every(([, { type }]) => type === "choice");
  const isNew = judge && !inner.setups.some(({ key }) => key === judge.via.key);
  return {
    setups: isNew ? [...inner.setups, judge.via] : inner.setups,
    own: inner.own,
    reserve: inner.reserve,
    outcomes: (item, repeats, ledger) =>
      inner.outcomes(item, repeats, ledger).map((outcome) => {
        if (outcome.result && canWait) return markLater(item, outcome, outcome.result, ledger);
        if (outcome.result) return mark(item, outcome, ledger);
        return judge ? foresee(item, outcome, judge) : outcome;
      }),
  };
}
