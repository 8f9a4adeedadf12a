// Our parsers, each with the pieces that its inputs are made of. bench/suites/parsers.mjs uses them too.
import fc from "fast-check";
import { readReply } from "../../dist/answers/read-reply.js";
import { readTable } from "../../dist/benchmark/tables/read-table.js";
import { readChoice } from "../../dist/fields/choice/read-choice.js";
import { fieldsDeclaration } from "../../dist/fields/declaration.js";
import { settleTruth } from "../../dist/fields/truth-values.js";
import { schemaFromClasses } from "../../dist/formats/rise/classes/pydantic.js";
import { fieldsFromSchema } from "../../dist/formats/rise/classes/schema-fields.js";
import { scoredValue } from "../../dist/formats/rise/published/scored-value.js";
import { createScorer } from "../../dist/scoring/scorer.js";

const pieces = (text) => text.split("¦");
const COMMON = pieces(
  " ¦\n¦\t¦\r\n¦.¦,¦-¦:¦(¦)¦[¦]¦\"¦'¦/¦\\¦*¦a¦B¦0¦1¦12¦é¦\u0301¦𝔄¦\ud800¦\ufeff¦\u00a0¦字¦constructor¦__proto__",
);
const JSON_PIECES = pieces(
  '{¦}¦{"n":¦"rows":[¦{"who":"Anna"}¦"n"¦null¦True¦007¦1e999¦1.50¦NaN¦```¦```json\n¦~~~¦//¦/*¦*/¦\\u12¦“¦<think>¦</think>¦{n:¦[]¦{}¦[1]¦1234567890123456789¦{"anyOf":[',
);
const ROWS = { type: "rows", fields: { who: "name", when: "date", tags: { type: "list", of: "text" } } };
const FIELDS = fieldsDeclaration.parse({ n: "number", rows: ROWS });
const ONE_FIELD = fieldsDeclaration.parse({ n: "text" });
const IGNORED = ["case", "punctuation", "diacritics", "line breaks", "hyphenation", "brackets"];

/** Reads a text as truth and as an answer, and gives the scores. */
function fieldOf(declared, usual) {
  const fields = fieldsDeclaration.parse({ x: declared });
  const scorer = createScorer(fields);
  const score = (truth, answer) => scorer.score(scorer.prepare({ x: truth }), { x: answer }).score;
  return (text) => [score(usual, text), score(settleTruth(fields.x, [text, usual])[0].value, usual)];
}

const scorer = createScorer(FIELDS);
const truth = scorer.prepare({ n: 1, rows: [{ who: "Anna", when: "1926", tags: ["a"] }] });

/** `parse` gives the scores that a text leads to, if any. It may throw an `InputError` only if it `refuses`. */
export const PARSERS = {
  replies: {
    pieces: JSON_PIECES,
    parse(text) {
      scoredValue(text);
      readReply({ kind: "truncated", text }, ONE_FIELD, "text");
      return [scorer.score(truth, readReply({ kind: "answered", text }, FIELDS, "json").values).score];
    },
  },
  dates: {
    pieces: pieces(
      "1926¦16¦31¦00¦II¦MDCCXC¦Feb¦März¦7bre¦bis¦to¦–¦ca.¦xx¦1st¦twenty-¦T10:00¦Basel, ¦--02-30",
    ),
    parse: fieldOf("date", "1926-02-16"),
  },
  times: {
    pieces: pieces("6¦24¦59¦pm¦a.m.¦Uhr¦h¦noon¦to¦–¦at ¦nachts¦T¦+01:00"),
    parse: fieldOf("time", "18:30"),
  },
  numbers: {
    pieces: pieces("000¦½¦XIV¦e¦e308¦Fr.¦−¦minus¦Mio¦５¦٣¦#DIV/0!¦%¦⁄"),
    parse: fieldOf("number", 12),
  },
  names: {
    pieces: pieces("Dr. ¦Herr ¦von ¦Müller¦Hans ¦H.¦ AG¦jun.¦Graf ¦&¦<¦>¦(1871-¦d'¦s.a."),
    parse: fieldOf(
      { type: "name", optional: ["<*>"], aliases: { "Müller, Hans": ["H. M."] } },
      "Hans Müller",
    ),
  },
  texts: {
    pieces: pieces("-\n¦⸗¦\u00ad¦ſ¦क्षि¦ก¦\u200d¦l'¦_"),
    parse: fieldOf({ type: "transcription", ignore: IGNORED, equate: { ſ: "s" } }, "Ein Haus"),
  },
  xml: {
    pieces: pieces(
      '<¦>¦<a>¦</a>¦<a ¦<b/>¦ c="d"¦=¦<!--¦-->¦<![CDATA[¦]]>¦<?¦&¦&amp;¦&#¦&#xFFFFF;¦;¦<!DOCTYPE a [',
    ),
    parse: fieldOf("xml", "<a>b</a>"),
  },
  boxes: { pieces: [...JSON_PIECES, "10, ", "x0"], parse: fieldOf("box", [0, 0, 10, 10]) },
  cells: { pieces: [...JSON_PIECES, ...pieces('|¦;¦?¦["a')], parse: fieldOf(ROWS, [{ who: "Anna" }]) },
  choices: {
    pieces: pieces(
      "A¦(C)¦**¦[[¦]]¦The answer is ¦Answer:¦not ¦ or ¦ and ¦option ¦wrong¦oil¦ink¦\\boxed{¦}¦答案是¦。¦?¦<think>¦</think>¦$",
    ),
    parse: (text) => void readChoice(text, { A: "oil", B: "ink on paper", C: "12", D: "(none)" }),
  },
  classes: {
    start: "class A(BaseModel):\n    a: ",
    pieces: pieces(
      'str¦A¦"A"¦List[¦Optional[¦List[str]¦Literal["x"]¦ | ¦ | str¦None¦ = ¦Field(¦alias=¦description=¦"""¦#¦\n    b: ¦\n    c: A¦\nclass B(A):\n    d: ¦\nclass E(Enum):\n    X = 1¦\nclass A(A):\n    e: int¦\nB = ¦RootModel[¦Annotated[',
    ),
    refuses: true,
    parse: (text) => void fieldsFromSchema(schemaFromClasses(text, undefined, "dataclass.py")),
  },
  tables: {
    pieces: pieces('file,n\n¦file¦n¦;¦|¦""¦,"¦",¦sep=¦\r¦\0¦a.jpg,1\n¦=1+1¦PK\x03\x04'),
    refuses: true,
    parse: async (text) =>
      void (await readTable("truth.csv", { bytes: Buffer.from(text), headings: ["file", "n"] })),
  },
};

function runOf(parser, minLength, maxLength) {
  const piece = fc.oneof(fc.constantFrom(...parser.pieces), fc.constantFrom(...COMMON));
  return fc.array(piece, { minLength, maxLength }).map((all) => all.join(""));
}

export const shortInputs = (parser) => runOf(parser, 0, 14).map((text) => (parser.start ?? "") + text);

/** A model that repeats itself until it is cut off. `stretched` spells one out. */
export const loops = (parser) =>
  fc.tuple(
    runOf(parser, 0, 2).map((head) => (parser.start ?? "") + head),
    runOf(parser, 1, 2),
    runOf(parser, 0, 2),
  );

export const stretched = ([head, loop, tail], length) => head + loop.repeat(length / loop.length) + tail;

/** Throws if a parser crashes on a text, or leads to a score outside 0..1. */
export async function survive(parser, text) {
  try {
    const scores = (await parser.parse(text)) ?? [];
    if (!scores.every((score) => score >= 0 && score <= 1)) throw new Error(`it scores ${scores}`);
  } catch (cause) {
    if (!parser.refuses || cause.name !== "InputError") throw cause;
  }
}
