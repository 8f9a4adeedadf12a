import { advertsIn } from "../published/fraktur-adverts.ts";
import { type Dict, member, stringIn, type Value } from "../python-json.ts";
import type { KnownBenchmark } from "./known-benchmark.ts";

function reshaped(original: Value): Value {
  let section: Value = null;
  const advertisements = advertsIn(original).map((advert): Dict => {
    section = member(advert, "tags_section") ?? section;
    return {
      date: stringIn(member(advert, "date"))?.replace(/'$/, "") ?? null,
      tags_section: section,
      text: member(advert, "text") ?? member(member(advert, "transcription"), "original"),
    };
  });
  return { advertisements };
}

export const frakturAdverts: KnownBenchmark = {
  reshape: {
    why: "each page's adverts form one list",
    truth: reshaped,
  },
  declaration: `fields:
  # Adverts are paired by their content, whatever their number or heading. Invented ones cost.
  advertisements:
    type: rows
    fields:
      # Only an issue's first page shows its date.
      date: { type: date, score: false, description: Date of the issue }
      tags_section:
        type: fuzzy
        description: Heading of the section in which the advert stands
        # The truth also gives headings that stand on the page before. RISE does not score them either.
        score: false
      text:
        type: transcription
        description: Text of the advert
        ignore: [line breaks, hyphenation]
        # The truth's own conventions, which the prompt states.
        equate: { ſ: s, /: "," }
`,
};
