import { distance } from "fastest-levenshtein";

/** `count(2, "scan")` is "2 scans". */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${amount.toLocaleString("en")} ${amount === 1 ? singular : plural}`;
}

/** "a, b, c and 4 more", for messages that name examples. One more than `most` is as quickly named as counted. */
export function listed(names: readonly string[], most = 5): string {
  if (names.length <= most + 1) return names.join(", ");
  return `${names.slice(0, most).join(", ")} and ${names.length - most} more`;
}

/** ` Did you mean "x"?` if one of `known` is a slip of the finger away, otherwise nothing. */
export function didYouMean(typed: string, known: Iterable<string>): string {
  let best: string | undefined;
  let fewestEdits = Math.max(2, typed.length / 3);
  for (const name of known) {
    const edits = distance(typed.toLowerCase(), name.toLowerCase());
    if (edits < fewestEdits || (edits === fewestEdits && best === undefined))
      [best, fewestEdits] = [name, edits];
  }
  return best === undefined ? "" : ` Did you mean "${best}"?`;
}

/** Two decimals, or two significant digits for small sums, so that a cost never reads as $0.00. */
export function dollars(usd: number): string {
  if (usd === 0) return "$0";
  const digits =
    usd < 0.1 ? { maximumSignificantDigits: 2 } : { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  return `$${usd.toLocaleString("en", digits)}`;
}

/** Rounded outwards, so that an interval never looks narrower than it is. */
export function intervalText(
  { low, high }: { low: number | null; high: number | null },
  digits = 3,
  scale = 1,
): string {
  if (low === null || high === null) return "-";
  const steps = 10 ** digits;
  const [from, to] = [Math.floor(low * scale * steps + 1e-9), Math.ceil(high * scale * steps - 1e-9)];
  return `${(from / steps).toFixed(digits)}${low < 0 ? " to " : "–"}${(to / steps).toFixed(digits)}`;
}

/** "entries, row 3, title", for a path whose rows are counted from 0. */
export function cellName(path: readonly (string | number)[]): string {
  return path.map((step) => (typeof step === "number" ? `row ${step + 1}` : step)).join(", ");
}
