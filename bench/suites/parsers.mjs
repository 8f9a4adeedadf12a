// Searches for inputs that crash a parser, or on which its time grows faster than their length.
// FUZZ_SEED and FUZZ_SECONDS (CPU seconds for each parser) widen the search.
import fc from "fast-check";
import { loops, PARSERS, shortInputs, stretched, survive } from "../../test/fuzz/parsers.mjs";

export const onRequest = true;

const SEED = Number(process.env.FUZZ_SEED ?? 1871);
const SECONDS = Number(process.env.FUZZ_SECONDS ?? 3);
const LENGTH = 10_000;

function cpu() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

async function search(parser) {
  const faults = new Map();
  const timeOf = async (text, example) => {
    const started = cpu();
    await survive(parser, text).catch((cause) => faults.set(String(cause).slice(0, 80), example));
    return cpu() - started;
  };
  let inputs = 0;
  for (let round = 0, end = cpu() + SECONDS; cpu() < end; round++) {
    const sample = (arbitrary, numRuns) => fc.sample(arbitrary, { seed: SEED * 100_000 + round, numRuns });
    for (const text of sample(shortInputs(parser), 100)) await timeOf(text, text);
    for (const loop of sample(loops(parser), 10)) {
      const timeAt = (length) => timeOf(stretched(loop, length), loop);
      if ((await timeAt(LENGTH)) < 0.008) continue;
      const short = Math.min(await timeAt(LENGTH), await timeAt(LENGTH));
      const long = await timeAt(4 * LENGTH);
      if (long > 0.25 && long > 9 * short)
        faults.set(`slow on ${JSON.stringify(loop[1])}`, [...loop, long.toFixed(2)]);
    }
    inputs += 110;
  }
  return { inputs, faults };
}

export async function run() {
  for (const [name, parser] of Object.entries(PARSERS)) {
    const { inputs, faults } = await search(parser);
    console.log(`  ${name.padEnd(10)}${String(inputs).padStart(8)} inputs, ${faults.size} faults`);
    for (const [fault, example] of faults) console.log(`    ${fault}: ${JSON.stringify(example)}`);
  }
}
