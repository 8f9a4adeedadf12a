import { readTime } from "../dates/read-time.ts";
import { compareReadings, type ScalarDefinition } from "../scalar-type.ts";
import { foldFor } from "../text/fold.ts";

export const time: ScalarDefinition = {
  options: [],
  expected: () => "a time of day. Write it like 20:15, or list it under empty if it stands for nothing",
  comparer(field) {
    const fold = foldFor({ ...field, ignore: [] });
    return compareReadings((text, value) => {
      // As a number, 20.30 has lost its last digit.
      const isClock = typeof value === "number" && /^\d\d?\.\d$/.test(text);
      return readTime(isClock ? `${text}0` : fold(text));
    });
  },
};
