const MARK = "[key]";
const RUN_IN_REPLY = 16;
const RUN_IN_MESSAGE = 8;

/** Replaces every stretch of `text` that repeats one of the secret's pieces, as far as it matches. */
function withoutRuns(text: string, secret: string, length: number, step: number): string {
  let result = text;
  for (let from = 0; from + length <= secret.length; from += step) {
    const piece = secret.slice(from, from + length);
    let [kept, done] = ["", 0];
    for (let at = result.indexOf(piece); at !== -1; at = result.indexOf(piece, done)) {
      let [start, end] = [at, at + length];
      while (start > done && result[start - 1] === secret[from + start - at - 1]) start--;
      while (end < result.length && result[end] === secret[from + end - at]) end++;
      kept += result.slice(done, start) + MARK;
      done = end;
    }
    result = kept + result.slice(done);
  }
  return result;
}

/**
 * A reply's body without the secrets. Local servers are given dummy keys such as "ollama" or "1234",
 * which a page may well contain; taking those out would change the answer.
 */
export function redactReply(text: string, secrets: readonly string[]): string {
  let result = text;
  for (const secret of secrets) {
    const isCode = secret.length >= 6 && /\d/.test(secret) && /[a-z]/i.test(secret);
    if (!isCode && secret.length < 12) continue;
    const length = Math.min(RUN_IN_REPLY, secret.length);
    result = withoutRuns(result.replaceAll(secret.replaceAll("/", "\\/"), MARK), secret, length, length);
  }
  return result;
}

/** An error message without the secrets, even where it shows only a part, as in `sk-ab***wxyz`. */
export function redactMessage(message: string, secrets: readonly string[]): string {
  let result = message;
  for (const secret of secrets.filter(({ length }) => length >= 4)) {
    const isMasked = (word: string): boolean => {
      const ends = word.split(/\*{2,}|\.{3,}|…/);
      const [head = "", tail = ""] = [ends[0], ends.at(-1)?.replace(/\.$/, "")];
      const showsHead = head.length >= 3 && secret.startsWith(head);
      return ends.length > 1 && (showsHead || (tail.length >= 2 && secret.endsWith(tail)));
    };
    result = result.replace(/[\w.*…-]+/g, (word) => (isMasked(word) ? MARK : word));
    result = withoutRuns(result, secret, Math.min(RUN_IN_MESSAGE, secret.length), 1);
  }
  return result;
}
