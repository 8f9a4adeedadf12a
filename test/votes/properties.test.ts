import { expect, test } from "vitest";
import { normalKey } from "../../src/fields/read-value.ts";
import { isUnanimous } from "../../src/scoring/vote/unanimous.ts";
import { vote } from "../../src/scoring/vote/vote.ts";
import { seededRandom, shuffled } from "../../src/support/random.ts";

const fields = {
  year: { type: "number" },
  text: { type: "transcription" },
  tags: { type: "list", of: { type: "text" }, ordered: true },
  people: {
    type: "rows",
    fields: { name: { type: "text" }, town: { type: "text" }, age: { type: "number" } },
  },
};
const keysOf = (values) => Object.entries(fields).map(([name, field]) => normalKey(field, values[name]));

function eachSeed(check) {
  for (let seed = 1; seed <= 150; seed++) {
    const random = seededRandom(seed);
    const below = (limit) => Math.floor(random() * limit);
    const some = (most, make) => Array.from({ length: below(most + 1) }, (_, at) => make(at));
    const answer = () => ({
      year: random() < 0.2 ? null : 1870 + below(3),
      text: some(25, () => ["der", "Mann", "an", "天", "Ampel,"][below(5)] + [" ", "\n"][below(2)]).join(""),
      tags: some(4, () => "abc"[below(3)]),
      people: some(5, () => ({
        name: `n${below(6)}`,
        town: random() < 0.3 ? null : `t${below(3)}`,
        age: below(4),
      })),
    });
    check({ random, below, answer });
  }
}

test("one answer, given any number of times, is itself and unanimous", () =>
  eachSeed(({ below, answer }) => {
    const given = answer();
    const voted = vote(fields, Array(1 + below(4)).fill(given));
    expect(keysOf(voted.values)).toEqual(keysOf(given));
    expect(isUnanimous(fields, voted)).toBe(true);
  }));

test("a majority that gives the same answer wins, wherever it stands", () =>
  eachSeed(({ random, below, answer }) => {
    const [given, others] = [answer(), 1 + below(2)];
    const members = [...Array(others + 1).fill(given), ...Array.from({ length: others }, answer)];
    expect(keysOf(vote(fields, shuffled(members, random)).values)).toEqual(keysOf(given));
  }));

test("those who abstain change nothing, and each cell is where its path says", () =>
  eachSeed(({ answer }) => {
    const members = [answer(), answer(), answer()];
    const { values, cells } = vote(fields, [undefined, ...members, undefined]);
    expect(values).toEqual(vote(fields, members).values);
    for (const { path, value, agreeing, agreement, voters } of cells) {
      expect(path.reduce((inner, step) => inner[step], values)).toEqual(value);
      expect(voters === 3 && agreement > 0 && agreement <= 1).toBe(true);
      expect(agreeing.every((member) => member >= 1 && member <= 3)).toBe(true);
    }
  }));

test("slips in different places are all mended, whatever the order of the rows", () =>
  eachSeed(({ random, below }) => {
    const words = Array.from({ length: 40 }, (_, at) => `word${at}`);
    const people = Array.from({ length: 9 }, (_, at) => ({ name: `n${at}`, town: `t${at}`, age: at }));
    const members = [0, 1, 2].map((member) => ({
      text: words
        .flatMap((word, at) =>
          at % 9 === member * 3 ? [[], ["slip"], [word, "extra"], [word]][below(4)] : word,
        )
        .join(" "),
      people: shuffled(
        people.flatMap((row, at) => (at % 3 === member ? [[], [{ ...row, age: 99 }], [row]][below(3)] : row)),
        random,
      ),
    }));
    expect(keysOf(vote(fields, members).values)).toEqual(keysOf({ text: words.join(" "), people }));
  }));
