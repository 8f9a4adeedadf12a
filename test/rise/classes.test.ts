import { expect, test } from "vitest";
import { fieldsDeclaration } from "../../src/fields/declaration.ts";
import { schemaFromClasses } from "../../src/formats/rise/classes/pydantic.ts";
import { fieldsFromSchema } from "../../src/formats/rise/classes/schema-fields.ts";

const derive = (source, name) => fieldsFromSchema(schemaFromClasses(source, name, "dataclass.py"));
const text = { type: "text" };

test.each([
  ["Optional[str]", text],
  ["typing.Optional[int] = None", { type: "number" }],
  ["None | float", { type: "number" }],
  ["Union[int, str, None]", text],
  ["bool", { type: "boolean" }],
  ["datetime.date", { type: "date" }],
  ["list[str] | None = Field(default_factory=list)", { type: "list", of: text }],
  ["'List[Optional[str]]'", { type: "list", of: text }],
  ["Tuple[str, ...]", { type: "list", of: text }],
  ['Literal["a", \'b\'] | Literal["c", None]', { type: "enum", values: ["a", "b", "c"] }],
  ['Annotated[str, Field(description=("Caf\\u00e9 " "name"))]', { ...text, description: "Café name" }],
  ['constr(max_length=3) = Field(..., description="""Short""")', { ...text, description: "Short" }],
])("%s", (annotation, field) => {
  expect(derive(`class A(BaseModel):\n    value: ${annotation}`).fields).toEqual({ value: field });
});

const REGISTER = `
from __future__ import annotations
Names = List[str]

class Kind(str, Enum):
    BIRTH = "birth"
    DEATH = auto()

class Base(BaseModel):
    """A line.

    Attributes:
        number (int): Its number on the page
    """
    model_config = ConfigDict(extra="forbid")
    LIMIT: ClassVar[int] = 3
    _cache: str = ""
    number: int
    kind: str

class Page(BaseModel):
    entries: List["Entry"]  # defined below
    place: Place
    extra: Dict[str, Any]

    class Place(BaseModel):
        name: str = Field(alias="place-name")

    @field_validator("entries")
    def check(cls, value):
        local: int = 1
        return value

@dataclass(frozen=True)
class Entry(Base):
    kind: Kind
    witnesses: Names
    """Who signed"""
    box: List[int]
    children: Optional[List[Entry]] = None
`;

test.each([
  ["Unix", REGISTER],
  ["Windows", REGISTER.replaceAll("\n", "\r\n")],
])("nested, inherited and later classes with %s line ends", (_, source) => {
  const { fields, notes } = derive(source);
  expect(fields).toEqual({
    entries: {
      type: "rows",
      fields: {
        number: { type: "number", description: "Its number on the page" },
        kind: { type: "enum", values: ["birth", "death"] },
        witnesses: { type: "list", of: text, description: "Who signed" },
        box: { type: "box" },
      },
    },
    place: { type: "object", fields: { "place-name": text } },
  });
  expect(notes).toEqual([
    expect.stringMatching(/^entries.children is left out/),
    expect.stringMatching(/^extra is left out/),
  ]);
  expect(fieldsDeclaration.safeParse(fields).success).toBe(true);
});

test("a wrong class name and broken Python are named", () => {
  expect(() => derive(REGISTER, "Pages")).toThrow('there is no class "Pages". Did you mean "Page"?');
  expect(() => derive("class A(BaseModel):\n    a: List[str]]\n")).toThrow("dataclass.py, line 2");
});

test("classes that double at each level are cut off", () => {
  const levels = Array.from(
    { length: 40 },
    (_, n) => `class C${n}(BaseModel):\n  v: str\n  a: C${n + 1}\n  b: C${n + 1}`,
  );
  expect(derive(levels.join("\n"), "C0").notes.join()).toContain("nests too deeply");
});

test("a JSON Schema may use type lists and older definitions", () => {
  const schema = {
    properties: {
      issue_date: { type: ["string", "null"] },
      kind: { allOf: [{ $ref: "#/definitions/Kind" }] },
    },
    definitions: { Kind: { const: "card" } },
  };
  expect(fieldsFromSchema(schema)).toEqual({
    fields: { issue_date: { type: "date" }, kind: { type: "enum", values: ["card"] } },
    notes: ['issue_date is compared as "date", going by its name'],
  });
});

test("a long chain of inheritance is read, and an endless one refused", () => {
  const chain = (length) =>
    Array.from(
      { length },
      (_, at) => `class C${at}(${at ? `C${at - 1}` : "BaseModel"}):\n    f${at}: str\n`,
    ).join("");
  expect(Object.keys(derive(chain(101)).fields)).toHaveLength(101);
  expect(() => derive(chain(5000))).toThrow(/dataclass.py: the class "C101" inherits from more than 100/);
});
