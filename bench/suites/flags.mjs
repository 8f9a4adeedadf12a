// How well an extraction's flags find errors, on the answers that RISE recorded for its library cards.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { percentText } from "../../dist/cli/views/format.js";
import { loadBoards } from "../../dist/operations/boards.js";
import { measureFlags } from "../../dist/operations/extracting/error-rate.js";
import { withWorkspace } from "../../dist/operations/workspace.js";
import { folderWith, foliobench, shared } from "../support.mjs";

export const needsShared = true;
export const onRequest = true;

/** The best single models, in order. */
const MODELS = [
  "google/gemini-3-pro-preview+T0420",
  "google/gemini-2.5-pro+T0155",
  "anthropic/claude-3-7-sonnet-20250219+T0144",
  "anthropic/claude-opus-4-20250514+T0147",
  "openai/gpt-4.1-mini+T0161",
];

/** Every choice of `size` of the models, the better ones first. */
function choices(size, from = MODELS) {
  if (size === 0) return [[]];
  return from.flatMap((model, at) => choices(size - 1, from.slice(at + 1)).map((rest) => [model, ...rest]));
}
const VOTES = [MODELS.slice(0, 2), ...choices(3), MODELS];

export async function run() {
  const project = folderWith();
  await foliobench(project, "import", shared("corpora/rise"));
  const models = VOTES.map((vote) => ({ vote, benchmark: "library_cards" }));
  writeFileSync(join(project, "foliobench.yaml"), stringify({ models }));
  await withWorkspace({ project }, async (workspace) => {
    const [board] = (await loadBoards(workspace, { benchmarks: ["library_cards"] })).boards;
    for (const entry of board.entries.filter(({ id, members }) => members || id === MODELS[0])) {
      const { cells, errors, flagged, caught, unflaggedErrors } = measureFlags(
        board,
        entry,
        workspace.store.ledger(),
      );
      console.log(`  ${entry.id}: ${errors} errors in ${cells} cells`);
      const shares = Object.entries({ flagged, "errors caught": caught, "wrong unflagged": unflaggedErrors });
      console.log(`    ${shares.map(([name, share]) => `${name} ${percentText(share, 1)}`).join(", ")}`);
    }
  });
}
