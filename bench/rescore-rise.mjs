// Scores every imported run of the project in the working directory, and prints the time of that alone.
// The argument is default, published, or none for only reading the answers.
import { loadBoards } from "../dist/operations/boards.js";
import { scoreEntry } from "../dist/operations/results/scored-entry.js";
import { scoringFor } from "../dist/operations/results/scoring.js";
import { withWorkspace } from "../dist/operations/workspace.js";
import { importedEntries } from "../dist/run/imported-entries.js";

const [scoring] = process.argv.slice(2);

await withWorkspace({}, async (workspace) => {
  const { boards } = await loadBoards(workspace, {});
  const scorings = new Map();
  for (const board of boards) {
    scorings.set(
      board,
      scoring === "none" ? async () => {} : await scoringFor(workspace, board, { scoring }),
    );
  }
  const ledger = workspace.store.ledger();
  const [started, startedAt] = [process.cpuUsage(), performance.now()];
  let answers = 0;
  for (const [board, score] of scorings) {
    const ids = new Set(board.entries.map(({ id }) => id));
    for (const entry of importedEntries(workspace, board.benchmark).filter(({ id }) => ids.has(id))) {
      const { attempts } = await scoreEntry(board, entry, ledger, score);
      answers += attempts.filter(({ outcome }) => outcome.state !== "open").length;
    }
  }
  const { user, system } = process.cpuUsage(started);
  console.log(
    JSON.stringify({ answers, cpu: (user + system) / 1e6, wall: (performance.now() - startedAt) / 1000 }),
  );
});
