import { member, parsePythonJson, stringIn } from "../python-json.ts";
import type { KnownBenchmark } from "./known-benchmark.ts";

function unwrap(text: string): string | undefined {
  try {
    return stringIn(member(parsePythonJson(text), "xml_string"));
  } catch {
    return undefined;
  }
}

export const bookAdvertXml: KnownBenchmark = {
  unwrap,
  declaration: `# Each text is the broken XML itself, which RISE sends inside a JSON object.
# The ranking shows what returning the broken XML unchanged would score.
input: fixed_xml

fields:
  fixed_xml:
    type: xml
    description: The corrected XML
    # Inputs and truths hold wrongly decoded letters. Keeping them and repairing them are both right.
    equate: { √§: ä, √∂: ö, √º: ü, √ü: ß, √†: à, √©: é, √≤: ò, Íùõ: ꝛ }
  # The prompt calls this number_of_fixes. Repairs can be counted and explained in many ways.
  number_of_corrections: { type: number, score: false }
  explanation: { type: text, score: false }
`,
};
