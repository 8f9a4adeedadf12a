import type { ScalarDefinition } from "../scalar-type.ts";
import { foldFor, plainText } from "../text/fold.ts";

/** What a reply gives as its answer: the `[[...]]` that it ends with, or else all of it. */
export function statedAnswer(reply: string): string {
  const start = reply.lastIndexOf("[[");
  const marked = start < 0 ? undefined : /^\[\[([^\]]+)\]\][\s.。*]*$/.exec(reply.slice(start))?.[1];
  // Several marked answers may be a hedge, which the judge must see.
  const others = marked !== undefined && reply.replaceAll(`[[${marked}]]`, "").includes("[[");
  return (marked === undefined || others ? reply : marked).trim();
}

/** Equal texts need no judge. For others, the scorer passes on the verdict as `isAccepted`. */
export const judged: ScalarDefinition = {
  options: ["ignore"],
  join: (parts) => parts.join(", "),
  comparer(field) {
    const fold = foldFor(field, ["case"]);
    return {
      read: (text) => ({ key: plainText(fold(statedAnswer(text))).replace(/(?<=.)[.。]$/, "") }),
      similarity: (truth, answer, context) =>
        Number(truth.key === answer.key || context?.isAccepted === true),
    };
  },
};
