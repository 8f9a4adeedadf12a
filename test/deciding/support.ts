import { cardProject, numberIn } from "../support/cli.ts";
import { completion } from "../support/servers.ts";

export const always = () => true;
export const never = () => false;
export const OUTAGE = { status: 400, body: { error: { message: "Cannot read this." } } };

/**
 * A project of cards with a model `lab/NAME` for each reader. `reads(card, request)` says whether it is right,
 * or gives a whole reply. A request costs `usd[NAME]`: $0.001 if that is not set, and unknown if it is null.
 */
export function contest(cards, readers, { usd = {}, config, ...rest } = {}) {
  const names = Object.keys(readers);
  const priced = names.filter((name) => usd[name] !== null);
  return cardProject({
    cards,
    config: {
      models: names.map((name) => `lab/${name}`),
      prices: Object.fromEntries(
        priced.map((name) => [`lab/${name}`, { input: (usd[name] ?? 0.001) * 1e4, output: 0 }]),
      ),
      ...config,
    },
    respond(request) {
      const card = numberIn(request);
      const reply = readers[request.body.model](card, request);
      return typeof reply === "boolean" ? completion({ n: reply ? card : -1 }) : reply;
    },
    ...rest,
  });
}

export const askedOf = (requests, name) => requests.filter(({ body }) => body.model === name).map(numberIn);

/** Cards with a second field, `twice`, and the group `side`. */
export function withTwoFields(cards) {
  const rows = Array.from({ length: cards }, (_, index) => index + 1).map(
    (n) => `card${n},${n},${2 * n},${n % 2 ? "odd" : "even"}\n`,
  );
  return {
    benchmark: { fields: { n: "number", twice: "number" }, groups: { side: "side" } },
    files: { "benchmarks/cards/truth.csv": `file,n,twice,side\n${rows.join("")}` },
  };
}

export const bothFields = (card) => completion({ n: card, twice: 2 * card });
export const firstFieldOnly = (card) => completion({ n: card, twice: 0 });
