import { obtain } from "../../../support/collections.ts";
import { arrayIn, member, membersOf, stringIn, type Value } from "../python-json.ts";
import { characterErrorRate, round, SPACE, similarity, trim } from "./primitives.ts";
import type { Scorer } from "./scorer.ts";
import { rankedByCer, textMeans, UNMATCHED } from "./text-means.ts";

/** Advert texts by their number. */
type Section = Map<number, string>;

const OPENING_NUMBER = new RegExp(`^[${SPACE}]*(\\d+)\\.`);
// RISE's own scorer names this page. Nothing in the truths sets it apart, so no wider rule gives its numbers.
const HEADLESS = { item: "image_4", section: "Es wird zum Verkauf angetragen" };

/** A truth file is an array of adverts, or an object of such arrays. */
export function advertsIn(truth: Value): Value[] {
  return Array.isArray(truth) ? truth : membersOf(truth).flatMap(([, adverts]) => arrayIn(adverts));
}

function bySection(adverts: Value[], unnamed: string): Map<string, Section> {
  const sections = new Map<string, Section>();
  for (const advert of adverts) {
    const name = trim(stringIn(member(advert, "tags_section")) ?? "") || unnamed;
    const text = stringIn(member(advert, "text")) ?? "";
    const number = Number(OPENING_NUMBER.exec(text)?.[1] ?? 0);
    if (name !== "" && number !== 0) obtain(sections, name, (): Section => new Map()).set(number, text);
  }
  return sections;
}

function sectionLike(name: string, sections: Map<string, Section>): Section | undefined {
  return sections.get(name) ?? [...sections].find(([other]) => similarity(name, other) >= 0.95)?.[1];
}

export const frakturAdverts: Scorer = {
  ...rankedByCer,
  forItem(truth, { item }) {
    const isHeadless = item === HEADLESS.item;
    const unnamed = isHeadless ? HEADLESS.section : "";
    const expected = [...bySection(advertsIn(truth), unnamed)];
    return (answer) => {
      const given = bySection(arrayIn(member(answer, "advertisements")), unnamed);
      const rows = expected.flatMap(([name, adverts]) => {
        const searched = isHeadless ? [given.get(unnamed), ...given.values()] : [sectionLike(name, given)];
        return [...adverts].map(([number, text]) => {
          const found = searched.find((section) => section?.has(number))?.get(number);
          if (found === undefined) return UNMATCHED;
          return { fuzzy: round(similarity(found, text), 3), cer: characterErrorRate(text, found) };
        });
      });
      return textMeans(rows, 2);
    };
  },
};
