import { member, stringIn, type Value } from "../python-json.ts";
import { mean, ratio } from "./primitives.ts";
import { column, type Metrics, type Scorer } from "./scorer.ts";

function squeezedXml(value: Value): string | undefined {
  return stringIn(member(value, "fixed_xml"))?.replace(/[ \r\n]+/g, "");
}

/** Alone among RISE's scorers, this one counts from 0 to 100. */
export const bookAdvertXml: Scorer = {
  forItem(truth) {
    const expected = squeezedXml(truth) ?? "";
    return (answer): Metrics => {
      const given = squeezedXml(answer);
      return given === undefined ? { score: 0 } : { fuzzy: ratio(given, expected) };
    };
  },
  run: (items) => ({ fuzzy: mean(column(items, "fuzzy")), n: items.length }),
  ranking: { metric: "fuzzy", ofItem: (item) => (item.fuzzy ?? 0) / 100 },
};
