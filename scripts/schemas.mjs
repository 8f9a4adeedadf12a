// Writes the JSON Schemas that editors use to complete the two YAML files. A test keeps them current.
import { writeFileSync } from "node:fs";
import { benchmarkFile } from "../dist/benchmark/benchmark-file.js";
import { projectFile } from "../dist/benchmark/project-file.js";
import { editorSchema } from "../dist/benchmark/schema-issues.js";

for (const [name, schema] of Object.entries({ benchmark: benchmarkFile, foliobench: projectFile })) {
  const file = new URL(`../schemas/${name}.schema.json`, import.meta.url);
  writeFileSync(file, `${JSON.stringify(editorSchema(schema), null, 2)}\n`);
}
