import { isObject, type JsonObject } from "../../support/json.ts";
import { applyThreshold, type Comparer, type ScalarDefinition } from "../scalar-type.ts";

interface Box {
  key: string;
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const CORNER_NAMES = ["x0 y0 x1 y1", "x1 y1 x2 y2", "xmin ymin xmax ymax", "left top right bottom"];
const SIZE_NAMES = ["x y width height", "x y w h", "left top width height"];

function namedCorners(value: JsonObject): number[] | undefined {
  const members = new Map(Object.entries(value).map(([name, n]) => [name.toLowerCase().replace("_", ""), n]));
  const pick = (sets: string[]): number[] | undefined =>
    sets
      .map((names) => names.split(" ").map((name) => members.get(name)))
      .find((found) => found.every((n) => typeof n === "number" || typeof n === "string"))
      ?.map(Number);
  const [x = 0, y = 0, width, height = 0] = pick(SIZE_NAMES) ?? [];
  return width === undefined ? pick(CORNER_NAMES) : [x, y, x + width, y + height];
}

function readBox(text: string): Box | undefined {
  const numbers = text.split(/[\s,;()[\]]+/).flatMap((part) => (part === "" ? [] : Number(part)));
  if (numbers.length !== 4 || !numbers.every((n) => Math.abs(n) < 1e12)) return undefined;
  const [x0 = 0, y0 = 0, x1 = 0, y1 = 0] = numbers;
  const [left, top, right, bottom] = [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];
  return { key: [left, top, right, bottom].join(), left, top, right, bottom };
}

function overlap(a: Box, b: Box): number {
  if (a.key === b.key) return 1;
  const area = (box: Box): number => (box.right - box.left) * (box.bottom - box.top);
  const width = Math.max(0, Math.min(a.right, b.right) - Math.max(a.left, b.left));
  const shared = width * Math.max(0, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
  return shared === 0 ? 0 : Math.min(1, shared / (area(a) + area(b) - shared));
}

/** Intersection over union. As is usual in layout analysis, a box that reaches 0.5 counts as found. */
export const box: ScalarDefinition = {
  options: ["threshold"],
  expected: () => "a box. Write four numbers: left, top, right, bottom",
  schema: () => ({ type: "array", items: { type: "number" }, description: "[left, top, right, bottom]" }),
  join: (parts, value) => ((isObject(value) && namedCorners(value)) || parts).join(),
  comparer: (field): Comparer<Box> => ({
    read: readBox,
    similarity: (truth, answer) => applyThreshold(overlap(truth, answer), field.threshold),
    rightFrom: 0.5,
  }),
  settler:
    () =>
    ({ text }) => ({ value: readBox(text)?.key.split(",").map(Number) ?? text }),
};
