import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { fieldsDeclaration } from "../../src/fields/declaration.ts";
import { readCheckout } from "../../src/formats/rise/checkout/checkout.ts";
import { folderWith } from "../support/files.ts";

export const HEADER =
  "id,name,provider,model,dataclass,temperature,role_description,prompt_file,rules,legacy_test";

/** A checkout with the given rows of its tests table and further files. */
export function checkoutFolder(rows, files) {
  const pricing = {
    "2025-10-01": { genai: { flash: { input_price: 1, output_price: 10 } } },
    "2025-12-01": { genai: { flash: { input_price: 2, output_price: 20 } } },
  };
  return folderWith({
    "benchmarks/benchmarks_tests.csv": [HEADER, ...rows].join("\n"),
    "scripts/data/pricing.json": { pricing },
    ...files,
  });
}

export const checkoutWith = (rows, files) => readCheckout(checkoutFolder(rows, files));

/** A converted benchmark as it would be read from disk. */
export function opened({ files, copies }) {
  const config = parse(files.get("benchmark.yaml"));
  const truthOf = (item) => {
    const path = `truth/${item}.json`;
    const truth = JSON.parse(files.get(path) ?? readFileSync(copies.get(path), "utf8"));
    return config.truth.root ? truth[config.truth.root] : truth;
  };
  return { config, fields: fieldsDeclaration.parse(config.fields), truthOf };
}
