import { writeFileSync } from "node:fs";
import { generatedFiles } from "./generated.mjs";

for (const [name, text] of Object.entries(await generatedFiles()))
  writeFileSync(new URL(`../${name}`, import.meta.url), text);
