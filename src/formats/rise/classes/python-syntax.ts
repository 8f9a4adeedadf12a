import { parser } from "@lezer/python";

type Node = ReturnType<typeof parser.parse>["topNode"];

/** As much of Python's expressions as annotations use. A dotted name keeps only its last part. */
export type Expression =
  | { kind: "name"; name: string }
  | { kind: "string" | "number"; text: string }
  | { kind: "applied"; name: string; args: Expression[]; keywords: Map<string, Expression> };

export interface Attribute {
  name: string;
  annotation?: Expression;
  value?: Expression;
  docstring?: string;
}

export interface PythonClass {
  name: string;
  bases: string[];
  docstring?: string;
  attributes: Attribute[];
}

export interface PythonModule {
  classes: Map<string, PythonClass>;
  /** Names given to types, as in `Names = List[str]`. */
  aliases: Map<string, Expression>;
  /** The first line that is not valid Python. */
  errorLine?: number;
}

const UNKNOWN: Expression = { kind: "name", name: "Any" };
const DEEPEST = 200;
const SKIPPED = new Set(["(", ")", "[", "]", ",", ":", "Comment"]);
const ESCAPES: Record<string, string> = {
  n: "\n",
  t: "\t",
  r: "\r",
  "\n": "",
  "\\": "\\",
  '"': '"',
  "'": "'",
};

function childrenOf(node: Node | null | undefined): Node[] {
  const children: Node[] = [];
  for (let child = node?.firstChild; child; child = child.nextSibling) {
    if (!SKIPPED.has(child.name)) children.push(child);
  }
  return children;
}

function stringValue(literal: string): string {
  const [opening = "", prefix = "", quote = ""] = /^([a-z]*)("""|'''|"|')/i.exec(literal) ?? [];
  const body = literal.slice(opening.length, literal.length - quote.length).replaceAll("\r\n", "\n");
  if (/r/i.test(prefix)) return body;
  return body.replace(/\\(u[\da-fA-F]{4}|x[\da-fA-F]{2}|.)/gs, (whole: string, code: string) =>
    code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? whole),
  );
}

export function nameOf(expression: Expression | undefined): string {
  return expression && "name" in expression ? expression.name : "";
}

export function textOf(expression: Expression | undefined): string | undefined {
  return expression?.kind === "string" ? expression.text : undefined;
}

function applied(name: string, nodes: Node[], source: string): Expression {
  const args: Expression[] = [];
  const keywords = new Map<string, Expression>();
  for (const [index, node] of nodes.entries()) {
    if (node.name === "AssignOp" || nodes[index + 1]?.name === "AssignOp") continue;
    const keyword = nodes[index - 1]?.name === "AssignOp" ? nodes[index - 2] : undefined;
    if (keyword) keywords.set(source.slice(keyword.from, keyword.to), expressionOf(node, source));
    else args.push(expressionOf(node, source));
  }
  return { kind: "applied", name, args, keywords };
}

function expressionOf(node: Node | undefined, source: string): Expression {
  if (!node) return UNKNOWN;
  const text = source.slice(node.from, node.to);
  const [first, second, third] = childrenOf(node);
  switch (node.name) {
    case "VariableName":
    case "PropertyName":
    case "None":
      return { kind: "name", name: text };
    case "Number":
    case "UnaryExpression":
      return { kind: "number", text };
    case "String":
      return { kind: "string", text: stringValue(text) };
    case "ContinuedString":
      return {
        kind: "string",
        text: childrenOf(node)
          .map((part) => textOf(expressionOf(part, source)))
          .join(""),
      };
    case "ParenthesizedExpression":
    case "TypeDef":
      return expressionOf(first, source);
    case "BinaryExpression":
      return second?.name === "BitOp" && first && third ? applied("Union", [first, third], source) : UNKNOWN;
    case "MemberExpression":
    case "CallExpression":
      if (second?.name === ".") return expressionOf(third, source);
      return applied(nameOf(expressionOf(first, source)), childrenOf(second), source);
    default:
      return UNKNOWN;
  }
}

function attributeOf(statement: Node, source: string): Attribute {
  const parts = childrenOf(statement);
  const annotation = statement.getChild("TypeDef");
  return {
    name: nameOf(expressionOf(parts[0], source)),
    annotation: annotation ? expressionOf(annotation, source) : undefined,
    value: statement.getChild("AssignOp") ? expressionOf(parts.at(-1), source) : undefined,
  };
}

/** Reads a block's attributes and docstring, and adds the classes that it defines to `classes`. */
function readBlock(
  block: Node | null,
  source: string,
  classes: Map<string, PythonClass>,
): Pick<PythonClass, "docstring" | "attributes"> {
  const attributes: Attribute[] = [];
  let docstring: string | undefined;
  for (const statement of childrenOf(block)) {
    const definition =
      statement.name === "ClassDefinition" ? statement : statement.getChild("ClassDefinition");
    if (definition) {
      const name = nameOf(expressionOf(definition.getChild("VariableName") ?? undefined, source));
      const bases = childrenOf(definition.getChild("ArgList")).map((base) =>
        nameOf(expressionOf(base, source)),
      );
      classes.set(name, { name, bases, ...readBlock(definition.getChild("Body"), source, classes) });
    } else if (statement.name === "AssignStatement") {
      attributes.push(attributeOf(statement, source));
    } else if (statement.name === "ExpressionStatement") {
      const text = textOf(expressionOf(childrenOf(statement)[0], source));
      const last = attributes.at(-1);
      if (last) last.docstring ??= text;
      else docstring ??= text;
    }
  }
  return { docstring, attributes };
}

/** Where the tree first holds an error, or nests deeper than Python allows. */
function firstFault(tree: ReturnType<typeof parser.parse>): number | undefined {
  let depth = 0;
  let fault: number | undefined;
  tree.iterate({
    enter({ type, from }) {
      if (type.isError || depth > DEEPEST) fault ??= from;
      if (fault === undefined) depth++;
      return fault === undefined;
    },
    leave: () => void depth--,
  });
  return fault;
}

export function parseModule(source: string): PythonModule {
  const tree = parser.parse(`${source}\n`);
  const classes = new Map<string, PythonClass>();
  const fault = firstFault(tree);
  if (fault !== undefined)
    return { classes, aliases: new Map(), errorLine: source.slice(0, fault).split("\n").length };
  const { attributes } = readBlock(tree.topNode, source, classes);
  return { classes, aliases: new Map(attributes.map(({ name, value }) => [name, value ?? UNKNOWN])) };
}

/** The type that a forward reference such as `"List[Entry]"` names. */
export function parseAnnotation(text: string): Expression {
  const source = text.trim();
  return expressionOf(childrenOf(parser.parse(source).topNode.firstChild)[0], source);
}
