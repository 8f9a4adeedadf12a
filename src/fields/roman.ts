const DIGITS: Record<string, number> = { I: 1, V: 5, X: 10, L: 50, C: 100, D: 500, M: 1000 };

/** The value of a well-formed Roman numeral, in either case. */
export function romanValue(numeral: string): number {
  const digits = [...numeral.toUpperCase()].map((letter) => DIGITS[letter] ?? 0);
  return digits.reduce((total, digit, at) => total + (digit < (digits[at + 1] ?? 0) ? -digit : digit), 0);
}
