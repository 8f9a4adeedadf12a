import { seededRandom } from "../../dist/support/random.js";
import { crash, KINDS } from "../../test/cluster/crashes.mjs";
import { folderWith } from "../support.mjs";

export const onRequest = true;
const KILLS = 50;

export async function run() {
  const seed = Number(process.env.SEED ?? Date.now() % 1e6);
  const kinds = Array.from({ length: KILLS }, (_, at) => KINDS[at % KINDS.length]);
  const { midway, faults } = await crash(kinds, { folderWith, random: seededRandom(seed) });
  console.log(`  ${KILLS} kills (SEED=${seed}), ${midway} of them with work left: ${faults.length} faults`);
  for (const fault of faults) console.log(`  ${fault}`);
  if (faults.length > 0) process.exitCode = 1;
}
