// Writes the answers that a run of the project in the working directory would get, as JSON Lines.
import { appendFileSync } from "node:fs";
import { lineOf } from "../dist/formats/jsonl/answer-lines.js";
import { selectBoards } from "../dist/operations/running/prepare.js";
import { withWorkspace } from "../dist/operations/workspace.js";
import { recordOf, ticketOf } from "../dist/run/record.js";
import { seededRandom } from "../dist/support/random.js";

const random = seededRandom(1);
const prices = { costOf: () => ({ usd: 0.0004, rate: { source: "project", input: 0.2, output: 0.8 } }) };
const nothingStored = () => ({ generation: 1, answers: [] });
const STEPS = "The picture shows a walled town on a river, and the roofs point to the later period. ".repeat(
  3,
);

await withWorkspace({}, async (workspace) => {
  for (const { entries, items } of (await selectBoards(workspace, {})).boards) {
    for (const entry of entries) {
      const lines = items.map((item) => {
        const [call] = entry.recipe.outcomes(item, 1, nothingStored)[0].due;
        const text = `${STEPS}[[${"ABCD"[Math.floor(random() * 4)]}]]`;
        const reply = { kind: "answered", text, usage: { inputTokens: 1200, outputTokens: 80 } };
        return lineOf(
          recordOf(
            ticketOf(call, { entry, item }, 1, false),
            { model: call.via.model, reply, seconds: 2 },
            prices,
          ),
        );
      });
      appendFileSync(process.argv[2], lines.join(""));
    }
  }
});
