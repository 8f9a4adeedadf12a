// npm run bench [-- SUITE...]. A suite is a file in suites/ that exports `run` and, if it reads ../shared,
// `needsShared`. One that exports `onRequest` is slow, and runs only when named.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { hasShared } from "./support.mjs";

const known = readdirSync(new URL("suites", import.meta.url)).map((file) => file.replace(".mjs", ""));
const named = process.argv.slice(2);
if (named.some((name) => !known.includes(name))) {
  console.error(`The suites are: ${known.join(", ")}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${cpus().length} cores, ${cpus()[0].model}`);
for (const name of named.length > 0 ? named : known) {
  const suite = await import(`./suites/${name}.mjs`);
  if (suite.needsShared && !hasShared) console.log(`${name}: SKIPPED, needs ../shared`);
  else if (suite.onRequest && named.length === 0)
    console.log(`${name}: runs with "npm run bench -- ${name}"`);
  else {
    console.log(name);
    await suite.run();
  }
}
