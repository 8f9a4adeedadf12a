import type { Setup } from "../../run/request.ts";
import { digest } from "../../support/digest.ts";
import { type Inquiry, inquiry } from "./inquiry.ts";
import { trigramsOf } from "./likeness.ts";
import type { Passage, Picture, Section } from "./sources.ts";
import { type Brief, describe, draft, summarise } from "./steps.ts";
import { type Candidate, type Described, isWellMade, shortlist } from "./vetting.ts";

export interface Commission {
  via: Setup;
  sections: Section[];
  pictures: Picture[];
  brief: Brief;
  /** How many questions to draft. */
  count: number;
}

export interface Rated {
  passage: Passage;
  summary: string;
  worth: number;
}

const MOST_PER_PASSAGE = 5;
/** The sum of three ratings of 1 to 5. Below it a passage is not worth a request. */
const LEAST_WORTH = 6;

export function readSections({ via, sections }: Commission): Inquiry<Rated[] | null>[] {
  return sections.map(({ name, passages }) => {
    const step = summarise({
      passages: Object.fromEntries(passages.map(({ text }, index) => [index + 1, text])),
    });
    return inquiry(name, via, (ask) => {
      const reply = ask(step, ({ ratings }) => ratings.some(({ passage }) => passages[passage - 1]));
      if (!reply) return reply;
      return passages.map((passage, index) => {
        const rating = reply.ratings.find((one) => one.passage === index + 1);
        const worth = rating ? rating.density + rating.uniqueness + rating.coherence : 0;
        return { passage, summary: reply.summary, worth };
      });
    });
  });
}

export function describePictures({ via, pictures, brief }: Commission): Inquiry<Described | null>[] {
  return pictures.map((picture) =>
    inquiry(picture.name, via, (ask) => {
      const reply = ask(
        describe({ language: brief.language }, picture.page),
        (one) => one.description.trim() !== "",
      );
      return reply && { ...picture, ...reply, trigrams: trigramsOf(reply.description) };
    }),
  );
}

/** How many questions each passage is to give, best passage first. */
export function shares(passages: number, count: number): number[] {
  return Array.from({ length: Math.min(passages, count) }, (_, index) =>
    Math.min(MOST_PER_PASSAGE, Math.ceil((count - index) / passages)),
  );
}

export function draftingStep(
  { passage, summary }: Omit<Rated, "worth">,
  descriptions: string[],
  brief: Brief,
  count: number,
): ReturnType<typeof draft> {
  return draft({ ...brief, count, summary, passage: passage.text, descriptions });
}

/** Drafts from the best passages. A null stands for a question that was asked for and cannot be used. */
export function draftQuestions(
  { via, brief, count }: Commission,
  rated: Rated[],
  pictures: Described[],
): Inquiry<(Candidate | null)[]>[] {
  const best = rated.filter(({ worth }) => worth >= LEAST_WORTH).sort((a, b) => b.worth - a.worth);
  const wanted = shares(best.length, count);
  return best.slice(0, wanted.length).map((one, index) => {
    const { passage } = one;
    const share = wanted[index] ?? 1;
    const descriptions = shortlist(pictures, passage.text).map(({ description }) => description);
    const step = draftingStep(one, descriptions, brief, share);
    return inquiry(passage.source, via, (ask) => {
      const reply = ask(step, ({ questions }) => questions.some(isWellMade));
      if (reply === undefined) return undefined;
      return Array.from({ length: share }, (_, at) => {
        const drafted = reply?.questions[at];
        if (!drafted || !isWellMade(drafted)) return null;
        const { picture: needs, ...question } = drafted;
        // The letter in front keeps a spreadsheet from reading the id as a number.
        return {
          id: `q${digest(JSON.stringify([passage.text, drafted])).slice(0, 10)}`,
          passage,
          question,
          needs,
        };
      });
    });
  });
}
