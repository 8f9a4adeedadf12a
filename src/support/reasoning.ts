const TAG = "think|thinking|thought|thoughts|reasoning|reflection|scratchpad";
const MARKS = new RegExp(`<(/?)(?:${TAG})>|◁(/?)think▷|\\[(/?)THINK\\]`, "gi");

export interface Separated {
  /** What the model said outside its reasoning. */
  answer: string;
  /** Reasoning that was opened and never closed. */
  unclosed: string;
}

/** Takes a model's tagged reasoning out of its reply. Some servers send only the closing tag. */
export function separateReasoning(reply: string): Separated {
  let answer = "";
  let from = 0;
  let inside = false;
  for (const mark of reply.matchAll(MARKS)) {
    const closes = Boolean(mark[1] || mark[2] || mark[3]);
    if (!closes && inside) continue;
    if (!closes) answer += reply.slice(from, mark.index);
    else if (!inside) answer = "";
    inside = !closes;
    from = mark.index + mark[0].length;
  }
  const rest = reply.slice(from);
  return inside ? { answer, unclosed: rest } : { answer: answer + rest, unclosed: "" };
}
