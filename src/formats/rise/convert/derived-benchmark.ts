import { join } from "node:path";
import { Document, isMap, isScalar, visit } from "yaml";
import type { Field, Fields } from "../../../fields/field.ts";
import { InputError } from "../../../support/problems.ts";
import type { RiseBenchmark } from "../checkout/checkout.ts";
import { schemaFromClasses } from "../classes/pydantic.ts";
import { type DerivedFields, fieldsFromSchema, schemaFromSamples } from "../classes/schema-fields.ts";
import type { KnownBenchmark } from "../known/known-benchmark.ts";
import { isDict, member, type Value } from "../python-json.ts";

// RISE's editor saves a corrected answer whole, with the values under this member.
const ANSWER_MEMBER = "response_text";

function shorthand({ of, fields, ...options }: Field): unknown {
  if (!of && !fields && Object.keys(options).length === 1) return options.type;
  return { ...options, ...(of && { of: shorthand(of) }), ...(fields && { fields: shorthands(fields) }) };
}

function shorthands(fields: Fields): Map<string, unknown> {
  return new Map(Object.entries(fields).map(([name, field]) => [name, shorthand(field)]));
}

function declarationOf({ fields, notes }: DerivedFields): string {
  const document = new Document({ fields: shorthands(fields) }, { aliasDuplicateObjects: false });
  visit(document, {
    Seq(_, list) {
      list.flow = list.items.every(isScalar);
    },
  });
  if (isMap(document.contents)) {
    const lines = ["These fields were derived, so review them before you rely on a score.", ...notes];
    document.contents.commentBefore = lines.map((line) => ` ${line}`).join("\n");
  }
  return document.toString({ lineWidth: 0 });
}

function derive(benchmark: RiseBenchmark, dataclass: string | undefined, truths: Value[]): DerivedFields {
  const { classes, schema, folder } = benchmark;
  if (classes !== undefined) {
    return fieldsFromSchema(schemaFromClasses(classes, dataclass, join(folder, "dataclass.py")));
  }
  if (schema !== undefined) return fieldsFromSchema(schema);
  const samples = truths.map((truth) => (Array.isArray(truth) ? { entries: truth } : truth));
  const { fields, notes } = fieldsFromSchema(schemaFromSamples(samples));
  return { fields, notes: ["There are no classes, so the fields follow the truths", ...notes] };
}

/** A declaration for a benchmark that foliobench does not know, and what to review in it. */
export function derivedBenchmark(
  benchmark: RiseBenchmark,
  dataclass: string | undefined,
): { known: KnownBenchmark; notes: string[] } {
  const files = [...benchmark.items.keys()].flatMap((item) => {
    const truth = benchmark.truths.get(item);
    return truth === undefined ? [] : [truth];
  });
  const isWrapped = files.length > 0 && files.every((truth) => isDict(member(truth, ANSWER_MEMBER)));
  const truths = isWrapped ? files.map((truth) => member(truth, ANSWER_MEMBER)) : files;
  const { fields, notes } = derive(benchmark, dataclass, truths);
  if (Object.keys(fields).length === 0) {
    throw new InputError(
      "no fields can be derived for this benchmark, so it is left out. Add a dataclass.py.",
      {
        file: benchmark.folder,
      },
    );
  }
  const lists = Object.keys(fields).filter((name) => ["rows", "list"].includes(fields[name]?.type ?? ""));
  const list = lists.length === 1 && truths.some(Array.isArray) ? lists[0] : undefined;
  const named = (truth: Value): Value =>
    list !== undefined && Array.isArray(truth) ? { [list]: truth } : truth;
  for (const [name, field] of Object.entries(fields)) {
    const isLabelled = truths.map(named).some((truth) => isDict(truth) && Object.hasOwn(truth, name));
    if (isLabelled || truths.length === 0) continue;
    field.score = false;
    notes.push(`${name} is not scored, because no truth has it`);
  }
  const known: KnownBenchmark = {
    declaration: declarationOf({ fields, notes }),
    truthRoot: isWrapped ? ANSWER_MEMBER : undefined,
    reshape: list === undefined ? undefined : { why: `each bare list stands under "${list}"`, truth: named },
    fillsPrompts: true,
  };
  return { known, notes };
}
