// Writes the answers that a run of the project in the working directory would get, as JSON Lines.
import { appendFileSync } from "node:fs";
import { lineOf } from "../dist/formats/jsonl/answer-lines.js";
import { selectBoards } from "../dist/operations/running/prepare.js";
import { withWorkspace } from "../dist/operations/workspace.js";
import { truthOf } from "../dist/run/board.js";
import { recordOf, ticketOf } from "../dist/run/record.js";
import { seededRandom } from "../dist/support/random.js";

const random = seededRandom(1);
/** An optional second argument makes each contender so many times as dear as the one before. */
const pricesAt = (place) => ({
  costOf: () => ({
    usd: 0.0004 * Number(process.argv[3] ?? 1) ** place,
    rate: { source: "project", input: 0.2, output: 0.8 },
  }),
});
const nothingStored = () => ({ generation: 1, answers: [] });
const STEPS = "The picture shows a walled town on a river, and the roofs point to the later period. ".repeat(
  3,
);

/** The truth, with more slips the later a contender is listed. */
function slipsIn(truth, place) {
  const read = (value) => (random() < 0.05 + place / 150 ? `${value}1` : value);
  return JSON.stringify(
    Object.fromEntries(Object.entries(truth).map(([name, value]) => [name, read(value)])),
  );
}

await withWorkspace({}, async (workspace) => {
  for (const board of (await selectBoards(workspace, {})).boards) {
    for (const [place, entry] of board.entries.entries()) {
      const lines = board.items.map((item) => {
        const [call] = entry.recipe.outcomes(item, 1, nothingStored)[0].due;
        const text = item.options
          ? `${STEPS}[[${"ABCD"[Math.floor(random() * 4)]}]]`
          : slipsIn(truthOf(board, item), place);
        const reply = { kind: "answered", text, usage: { inputTokens: 1200, outputTokens: 80 } };
        return lineOf(
          recordOf(
            ticketOf(call, { entry, item }, 1, false),
            { model: call.via.model, reply, seconds: 2 },
            pricesAt(place),
          ),
        );
      });
      appendFileSync(process.argv[2], lines.join(""));
    }
  }
});
