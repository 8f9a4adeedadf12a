import type { RiseBenchmark } from "../checkout/checkout.ts";
import type { Value } from "../python-json.ts";

/** How one of RISE's own benchmarks is declared here. */
export interface KnownBenchmark {
  /** The end of its benchmark.yaml: the fields, with comments that give the reasons. */
  declaration: string | ((benchmark: RiseBenchmark) => string);
  /** The member of each truth file that holds the values. */
  truthRoot?: string;
  /** Gives a truth the shape of the fields, where a path cannot. */
  reshape?: { why: string; truth(original: Value): Value };
  /** Takes a text document out of what RISE wraps it in. */
  unwrap?(text: string): string | undefined;
  /** Whether RISE fills the placeholders in its prompts. */
  fillsPrompts?: boolean;
}

export function declarationOf({ declaration }: KnownBenchmark, benchmark: RiseBenchmark): string {
  return typeof declaration === "string" ? declaration : declaration(benchmark);
}
