import { day } from "../data/format.ts";

export interface Axis {
  label: string;
  /** From 0 at the start of the axis to 1 at its end. */
  place(value: number): number;
  ticks: { value: number; text: string }[];
}

/** Always the whole range, so that a poor best does not look good. */
export function scoreAxis(label = "Score"): Axis {
  const ticks = [0, 0.25, 0.5, 0.75, 1].map((value) => ({ value, text: String(value) }));
  return { label, place: (value) => value, ticks };
}

/** From zero in even steps, unless the values differ more than tenfold. */
export function amountAxis(label: string, values: number[], textOf: (value: number) => string): Axis {
  const most = Math.max(...values);
  if (most > 10 * Math.min(...values.filter((value) => value > 0))) return logAxis(label, values, textOf);
  const ten = 10 ** Math.floor(Math.log10(most));
  const step = ten * ([0.2, 0.5, 1, 2].find((size) => most <= size * ten * 5) ?? 2);
  const steps = Math.floor(most / step) + 1;
  const marks = Array.from({ length: steps + 1 }, (_, at) => Number((at * step).toPrecision(6)));
  return {
    label,
    place: (value) => value / (steps * step),
    ticks: marks.map((value) => ({ value, text: textOf(value) })),
  };
}

/** Powers of ten. A true zero has no logarithm, and gets a place of its own before them. */
function logAxis(label: string, values: number[], textOf: (value: number) => string): Axis {
  const powers = values.filter((value) => value > 0).map(Math.log10);
  const from = powers.length > 0 ? Math.floor(Math.min(...powers)) : 0;
  const to = Math.max(from + 1, Math.ceil(Math.max(...powers)));
  const start = values.includes(0) ? 0.16 : 0;
  const tens = Array.from({ length: to - from + 1 }, (_, step) => 10 ** (from + step));
  const marks = tens.length > 3 ? tens : tens.flatMap((ten) => [ten, 3 * ten]).slice(0, -1);
  return {
    label: `${label} (logarithmic)`,
    place: (value) => (value > 0 ? start + ((1 - start) * (Math.log10(value) - from)) / (to - from) : 0.03),
    ticks: [...(start > 0 ? [0] : []), ...marks].map((value) => ({ value, text: textOf(value) })),
  };
}

export function timeAxis(times: number[]): Axis {
  const [from, to] = [Math.min(...times), Math.max(...times)];
  return {
    label: "Date of the run",
    place: (time) => 0.08 + (0.84 * (time - from)) / (to - from),
    ticks: [from, (from + to) / 2, to].map((value) => ({ value, text: day(value) })),
  };
}
