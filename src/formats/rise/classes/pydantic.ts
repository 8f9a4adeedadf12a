import type { JsonObject } from "../../../support/json.ts";
import { InputError } from "../../../support/problems.ts";
import { didYouMean } from "../../../support/words.ts";
import {
  type Attribute,
  type Expression,
  nameOf,
  type PythonClass,
  type PythonModule,
  parseAnnotation,
  parseModule,
  textOf,
} from "./python-syntax.ts";

const SCALARS: [RegExp, JsonObject][] = [
  [/^(str|constr|StrictStr|EmailStr|HttpUrl|AnyUrl|UUID)$/, { type: "string" }],
  [/^(con|Strict|Positive|Negative|NonNegative|NonPositive)?(int|float|decimal)$/i, { type: "number" }],
  [/^(bool|StrictBool)$/, { type: "boolean" }],
  [/^date$/, { type: "string", format: "date" }],
  [/^time$/, { type: "string", format: "time" }],
  [/^datetime$/, { type: "string" }],
  [/^None$/, { type: "null" }],
  [/^(dict|Dict|Mapping|DefaultDict|OrderedDict)$/, { type: "object" }],
];
/** Each class repeats all that it inherits, so an unbounded chain would take quadratic time. */
const MOST_ANCESTORS = 100;
const COLLECTION = /^(list|set|frozenset|tuple|sequence|iterable|conlist|conset)$/i;
const WRAPPER = /^(Annotated|Required|NotRequired|Final|RootModel)$/;

function schemaOf(type: Expression | undefined, module: PythonModule): JsonObject {
  if (!type) return {};
  if (type.kind === "string") return schemaOf(parseAnnotation(type.text), module);
  const name = nameOf(type);
  const args = type.kind === "applied" ? type.args : [];
  if (module.classes.has(name) || module.aliases.has(name)) return { $ref: `#/$defs/${name}` };
  if (name === "Optional" || name === "Union") return { anyOf: args.map((arg) => schemaOf(arg, module)) };
  if (name === "Literal") return { enum: args.flatMap((arg) => ("text" in arg ? arg.text : [])) };
  if (WRAPPER.test(name)) return schemaOf(args[0], module);
  if (COLLECTION.test(name)) return { type: "array", items: schemaOf(args[0], module) };
  return SCALARS.find(([pattern]) => pattern.test(name))?.[1] ?? {};
}

/** An option of `Field(...)`, be that the default value or a part of `Annotated[...]`. */
function fieldOption({ annotation, value }: Attribute, option: string): string | undefined {
  const find = (expression: Expression | undefined): string | undefined => {
    if (expression?.kind !== "applied") return undefined;
    if (expression.name === "Field") return textOf(expression.keywords.get(option));
    return /^(Annotated|Optional|Union)$/.test(expression.name)
      ? expression.args.map(find).find(Boolean)
      : undefined;
  };
  return find(value) ?? find(annotation);
}

/** The class after its ancestors, so that what it declares overrides what they do. */
function lineage(start: PythonClass, module: PythonModule, file: string): PythonClass[] {
  const seen = new Set<PythonClass>();
  const ordered: PythonClass[] = [];
  const visit = (one: PythonClass | undefined): void => {
    if (!one || seen.has(one)) return;
    if (seen.size > MOST_ANCESTORS) {
      const message = `the class "${start.name}" inherits from more than ${MOST_ANCESTORS} others. Declare its fields in fewer classes.`;
      throw new InputError(message, { file });
    }
    seen.add(one);
    for (const base of one.bases.toReversed()) visit(module.classes.get(base));
    ordered.push(one);
  };
  visit(start);
  return ordered;
}

function isEnum({ bases }: PythonClass): boolean {
  return bases.some((base) => /^(Str|Int)?Enum$/.test(base));
}

function classSchema(definition: PythonClass, module: PythonModule, file: string): JsonObject {
  const classes = lineage(definition, module, file);
  const declared = new Map(classes.flatMap(({ attributes }) => attributes).map((one) => [one.name, one]));
  const attributes = [...declared.values()].filter(({ name }) => !name.startsWith("_"));
  if (classes.some(isEnum)) {
    return {
      enum: attributes.map(({ name, value }) => (value && "text" in value ? value.text : name.toLowerCase())),
    };
  }
  if (definition.bases.includes("RootModel")) return schemaOf(declared.get("root")?.annotation, module);
  const properties = attributes
    .filter(
      ({ name, annotation }) => annotation && nameOf(annotation) !== "ClassVar" && name !== "model_config",
    )
    .map((attribute) => {
      const key =
        fieldOption(attribute, "validation_alias") ?? fieldOption(attribute, "alias") ?? attribute.name;
      const description = fieldOption(attribute, "description") ?? attribute.docstring;
      return [key, { ...schemaOf(attribute.annotation, module), ...(description && { description }) }];
    });
  const description = classes.flatMap(({ docstring }) => docstring ?? []).join("\n");
  return { type: "object", properties: Object.fromEntries(properties), description };
}

/** The last class that no other one uses, which is where Python files put the whole answer. */
function outermost(definitions: [string, JsonObject][], module: PythonModule): string | undefined {
  const used = new Set([...module.classes.values()].flatMap(({ bases }) => bases));
  for (const [name, schema] of definitions) {
    for (const [, other = ""] of JSON.stringify(schema).matchAll(/"#\/\$defs\/([^"]+)"/g)) {
      if (other !== name) used.add(other);
    }
  }
  const models = definitions.filter(([, schema]) => Object.keys(schema.properties ?? {}).length > 0);
  return (models.findLast(([name]) => !used.has(name)) ?? models.at(-1))?.[0];
}

/** The JSON Schema of a Pydantic model or dataclass, read from its source without running it. */
export function schemaFromClasses(source: string, className: string | undefined, file: string): JsonObject {
  const module = parseModule(source);
  if (module.errorLine !== undefined) {
    throw new InputError("this is not valid Python. Correct it and import again.", {
      file,
      line: module.errorLine,
    });
  }
  const definitions: [string, JsonObject][] = [
    ...[...module.aliases].map(([name, type]): [string, JsonObject] => [name, schemaOf(type, module)]),
    ...[...module.classes].map(([name, one]): [string, JsonObject] => [name, classSchema(one, module, file)]),
  ];
  const root = className ?? outermost(definitions, module);
  if (root === undefined || !module.classes.has(root)) {
    const what = root
      ? `there is no class "${root}".${didYouMean(root, module.classes.keys())}`
      : "there is no class with fields.";
    throw new InputError(`${what} Check the "dataclass" column of benchmarks_tests.csv.`, { file });
  }
  return { $ref: `#/$defs/${root}`, $defs: Object.fromEntries(definitions) };
}
