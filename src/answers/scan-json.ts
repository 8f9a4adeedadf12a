export const MAX_DEPTH = 100;
export const CUT_OFF = "cut off";

/** One bracketed stretch of a reply, rewritten towards strict JSON. */
export interface Span {
  source: string;
  end: number;
  repairs: string[];
  /** About how many commas and colons it lacked or had too many. */
  slips: number;
}

const SPACE_AND_COMMENTS = /\s+|\/\/[^\n]*|\/\*[\s\S]*?(?:\*\/|$)/y;
const DOUBLE_QUOTED = /"([^"\\]*(?:\\[\s\S][^"\\]*)*)("|\\?$)/y;
const SINGLE_QUOTED = /'([^'\\]*(?:\\[\s\S][^'\\]*)*)('|\\?$)/y;
const BARE = /[^\s"{}[\],:]+/y;
/** Further words on one line are rather the rest of a text that a stray quotation mark has ended. */
const NEXT_VALUE = /[{["'“‘\d-]|(?:true|false|null|none)\b|(?<=\n[ \t]*)[^}\],:]/iy;
const PYTHON_WORDS = new Map([
  ["True", "true"],
  ["False", "false"],
  ["None", "null"],
]);

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** Would reading this as a number change its digits, as with 007 or a long identifier? */
function losesDigits(word: string): boolean {
  return /^0\d+$/.test(word) || (/^-?\d{16,}$/.test(word) && !Number.isSafeInteger(Number(word)));
}

function requoted(body: string, repairs: Set<string>): string {
  const escaped = body.replace(/\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|[\s\S])|[^ !#-\uffff]/g, (found) => {
    if (found === '"') return '\\"';
    if (found === "\\'") return "'";
    if (/^\\(?:["\\/bfnrt]|u....)$/.test(found)) return found;
    if (/^\\x..$/.test(found)) return `\\u00${found.slice(2)}`;
    repairs.add("unescaped characters");
    return JSON.stringify(found).slice(1, -1);
  });
  return `"${escaped}"`;
}

/**
 * Follows the brackets that open at `start` to where they close, or else to the end of the text or of
 * its code fence. Nothing comes back if they nest too deeply.
 */
export function scanJson(text: string, start: number): Span | undefined {
  const tokens: string[] = [];
  const closers: string[] = [];
  const repairs = new Set<string>();
  let [at, slips] = [start, 0];
  do {
    const gap = matchAt(SPACE_AND_COMMENTS, text, at)?.[0];
    if (gap !== undefined) {
      if (gap.startsWith("/")) repairs.add("comments");
      at += gap.length;
      continue;
    }
    if (text.startsWith("```", at)) break;
    const char = text.charAt(at);
    const previous = tokens.at(-1) ?? "";
    const followsValue = !"{[,:".includes(previous);
    if (followsValue ? matchAt(NEXT_VALUE, text, at) : previous === "," && /[}\],]/.test(char)) slips += 1;
    if ("{}[],:".includes(char)) {
      if (closers.at(-1) === "]" && ["}{", "]["].includes(previous + char)) {
        repairs.add("missing comma");
        tokens.push(",");
      }
      if (char === "{" || char === "[") closers.push(char === "{" ? "}" : "]");
      if (closers.length > MAX_DEPTH) return undefined;
      if (char === "}" || char === "]") {
        closers.pop();
        if (previous === ",") repairs.add("trailing comma");
        if (previous === ",") tokens.pop();
      }
      tokens.push(char);
      at += 1;
      continue;
    }
    const python = char === "'" && /^[{[,:]$/.test(previous);
    const quoted = matchAt(python ? SINGLE_QUOTED : DOUBLE_QUOTED, text, at);
    if (quoted) {
      const body = quoted[1] ?? "";
      if (python) repairs.add("Python literal");
      tokens.push(requoted(quoted[2] === char ? body : body.replace(/\\u[\da-fA-F]{0,3}$/, ""), repairs));
      at += quoted[0].length;
      continue;
    }
    const word = matchAt(BARE, text, at)?.[0] ?? char;
    at += word.length;
    // Half a number is another number, whereas half a text is still worth scoring.
    if (at === text.length) break;
    if (PYTHON_WORDS.has(word)) repairs.add("Python literal");
    if (losesDigits(word)) repairs.add("number kept as text");
    tokens.push(PYTHON_WORDS.get(word) ?? (losesDigits(word) ? `"${word}"` : word));
  } while (closers.length > 0 && at < text.length);

  if (closers.length > 0) {
    repairs.add(CUT_OFF);
    dropUnfinished(tokens, closers);
  }
  return { source: tokens.concat(closers.reverse()).join(" "), end: at, repairs: [...repairs], slips };
}

/** Removes what was begun at the cut and holds no value yet: a key, a comma, an empty row. */
function dropUnfinished(tokens: string[], closers: string[]): void {
  while (tokens.length > 1) {
    const last = tokens.at(-1);
    const isKey = closers.at(-1) === "}" && last !== "}" && /^[{,]$/.test(tokens.at(-2) ?? "");
    if (last === "{" || last === "[") closers.pop();
    else if (last !== "," && last !== ":" && !isKey) return;
    tokens.pop();
  }
}
