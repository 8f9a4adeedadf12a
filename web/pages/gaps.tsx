import type { JSX } from "preact";
import { interval, NONE } from "../data/format.ts";
import type { ComparePage, Gap } from "../data/types.ts";
import { Scroller } from "../parts/scroller.tsx";

const FINDINGS: Record<Gap["verdict"], string> = {
  better: "better",
  worse: "worse",
  unclear: "cannot tell",
  identical: "the same",
  "one-document": "cannot tell",
  "no-shared-items": NONE,
};

/** By how much the first of two contenders is ahead, in all and in each field. */
export function Gaps({ whole, fields, first }: ComparePage & { first: string }): JSX.Element {
  const rows = [{ ...whole, field: "All fields" }, ...(fields.length > 1 ? fields : [])];
  return (
    <section class="figure prose-wide">
      <h2>The difference</h2>
      <Scroller label="Differences by field">
        <table>
          <thead>
            <tr>
              <th scope="col">Field</th>
              {["Ahead by", "95% interval", "Finding"].map((heading) => (
                <th key={heading} scope="col" class="number">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((gap, at) => (
              <tr key={at}>
                <th scope="row">
                  <bdi>{gap.field}</bdi>
                </th>
                <td class="number score">{gap.difference?.toFixed(3) ?? NONE}</td>
                <td class="number muted">{interval(gap)}</td>
                <td class="number">{FINDINGS[gap.verdict]}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <p class="note">
        For <bdi>{first}</bdi>, on the items that both have a score for.
        {rows.length > 1 && " Each field is tested alone, so among many one may stand out by chance."}
      </p>
    </section>
  );
}
