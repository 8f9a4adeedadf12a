import type { Fields } from "../../fields/field.ts";
import { type ListShape, type ObjectShape, type Shape, shapeOf } from "../../fields/shape.ts";

/** One value of a table: a scalar, a list of them, or the number of rows that are in a table of their own. */
export interface Column {
  name: string;
  /** The objects that it is in, from the row down, each with the member to take. */
  steps: { object: ObjectShape; name: string }[];
  shape: Shape;
  rows?: Layout;
}

/** One table of an extraction. */
export interface Layout {
  /** The rows field, as in `programmes`; "" for the table of documents. */
  name: string;
  /** The rows fields that it is in, itself last. */
  levels: string[];
  columns: Column[];
}

export const holdsRows = (shape: Shape): shape is ListShape & { member: ObjectShape } =>
  shape.kind === "list" && shape.member.kind === "object";

function columnsOf(object: ObjectShape, above: Column["steps"], levels: string[]): Column[] {
  return Object.entries(object.field.fields ?? {}).flatMap(([member, field]): Column[] => {
    // Unscored members are not among a shape's own, and are extracted all the same.
    const shape = object.members.find(({ name }) => name === member)?.shape ?? shapeOf(field);
    const steps = [...above, { object, name: member }];
    if (shape.kind === "object") return columnsOf(shape, steps, levels);
    const name = steps.map((step) => step.name).join(".");
    if (!holdsRows(shape)) return [{ name, steps, shape }];
    const inner = [...levels, [...levels.slice(-1), name].join(".")];
    const rows = { name: inner.at(-1) ?? name, levels: inner, columns: columnsOf(shape.member, [], inner) };
    return [{ name, steps, shape, rows }];
  });
}

/** An object's members become columns such as `author.last_name`. */
export function layoutOf(fields: Fields): Layout {
  const whole = shapeOf({ type: "object", fields }) as ObjectShape;
  return { name: "", levels: [], columns: columnsOf(whole, [], []) };
}

export function layoutsIn(layout: Layout): Layout[] {
  return [layout, ...layout.columns.flatMap(({ rows }) => (rows ? layoutsIn(rows) : []))];
}
