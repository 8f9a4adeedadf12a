import fc from "fast-check";
import { expect, test } from "vitest";
import { personKey, samePerson } from "../../src/fields/names/person.ts";

test.each([
  ["Dr. Rud. Speich", "Speich, Rudolf"],
  ["Speich Rudolf", "Rudolf Speich"],
  ["Herrn Direktor W. Stauffacher", "Stauffacher, Werner"],
  ["J.R.Frey", "Frey, Jean Richard"],
  ["Jean Frey", "Jean Richard Frey"],
  ["P. Christ - Wackernagel", "Christ-Wackernagel, Paul"],
  ["Hans Mueller", "MÜLLER, <Hans>"],
  ["Ludwig van Beethoven", "Beethoven, L. van"],
  ["A. La Roche", "Laroche, Alfred"],
  ["Wm. Blake", "Sir William Blake"],
  ["M. Dupont", "Monsieur Dupont"],
  ["Hans Graf", "Graf, H."],
  ["G. García Márquez", "García Márquez, Gabriel"],
  ["Herr Meyer", "Meyer"],
  ["Dr. Max Vischer", "Vischer-von Planta, Max"],
  ["M. Vischer - von Planta", "Max Vischer"],
  ["Herrn O. Ritter, Präsident der Rheinschiffahrt AG", "Ritter, Oskar"],
  ["Chem. Fabrik Sandoz A.-G.", "Chemische Fabrik Sandoz AG"],
  ["Meyer & Co.", "Meyer und Cie"],
])("%s is %s", (a, b) => expect([samePerson(a, b), samePerson(b, a)]).toEqual([true, true]));

test.each([
  ["Hans Meyer", "Heinrich Meyer"],
  ["Hans Meyer", "Hans Meier"],
  ["Paul Meyer", "Paula Meyer"],
  ["H. R. Meyer", "H. P. Meyer"],
  ["Meyer", "Hans Meyer"],
  ["Herr Meyer", "Frau Meyer"],
  ["John Smith Jr.", "John Smith Sr."],
  ["Werner, Paul", "Paul, Werner"],
  ["Paul Christ", "Paul Christ Wackernagel"],
  ["H. M.", "Hans Meyer"],
  ["Basler Handels Bank", "Basler Bank"],
  ["?", "-"],
  ["F. Ritter-Dreier", "F. Ritter-Wehrle"],
  ["Paul Wackernagel", "Christ-Wackernagel, Paul"],
])("%s is not %s", (a, b) => expect([samePerson(a, b), samePerson(b, a)]).toEqual([false, false]));

test("the key ignores order, titles and umlaut spellings", () => {
  expect(personKey("Prof. Dr. Hans von Müller")).toBe("hans mueller");
  expect(personKey("Mueller, Hans")).toBe("hans mueller");
});

test("sameness is symmetric, and letter case makes no difference", () => {
  const word = fc.constantFrom("Hans", "H.", "M.", "Müller", "Graf", "von", "Dr.", ",", "-", "AG", "Jr.");
  const name = fc.array(word, { maxLength: 4 }).map((words) => `${words.join(" ")} Meyer`);
  const holds = (a, b) => samePerson(a, b) === samePerson(b, a) && samePerson(a, a.toUpperCase());
  fc.assert(fc.property(name, name, holds), { seed: 1, numRuns: 2000 });
});
