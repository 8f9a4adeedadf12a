import { obtain } from "../../support/collections.ts";
import { isObject } from "../../support/json.ts";
import { personKey, samePerson } from "../names/person.ts";
import type { Comparer, ScalarDefinition } from "../scalar-type.ts";
import { clean, foldFor, textKey } from "../text/fold.ts";

interface Name {
  key: string;
  /** The people under `aliases` who go by this name. */
  people: string[];
  /** The name as written, then those people's. */
  forms: string[];
}

export const name: ScalarDefinition = {
  options: ["aliases", "ignore"],
  // Given and family name may come apart; a list of names is not one name.
  join: (parts, value) => (isObject(value) ? parts.join(" ") : undefined),
  comparer(field): Comparer<Name> {
    // The comma and the spaces tell the parts of a name apart, and are never compared.
    const ignore = field.ignore?.filter((what) => what !== "punctuation" && what !== "spacing");
    const fold = foldFor({ ...field, ignore });
    const keyOf = (text: string): string => personKey(text) || textKey(text);
    const bearers = new Map<string, Set<string>>();
    for (const [person, others] of Object.entries(field.aliases ?? {})) {
      for (const alias of [person, ...others])
        obtain(bearers, keyOf(fold(clean(alias))), () => new Set()).add(fold(clean(person)));
    }
    return {
      read(text) {
        const written = fold(text);
        const key = keyOf(written);
        const people = [...(bearers.get(key) ?? [])];
        const [only, other] = people;
        return { key: only && !other ? keyOf(only) : key, people, forms: [written, ...people] };
      },
      atMost: () => 1,
      similarity(truth, answer) {
        if (truth.forms[0] === answer.forms[0]) return 1;
        if (truth.people.some((person) => answer.people.includes(person))) return 1;
        return truth.forms.some((a) => answer.forms.some((b) => samePerson(a, b))) ? 1 : 0;
      },
    };
  },
};
