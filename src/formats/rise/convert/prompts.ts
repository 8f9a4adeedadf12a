const PLACEHOLDERS = new Map([
  ["page_number", "page_number"],
  ["filename", "item"],
  ["width", "width"],
  ["height", "height"],
]);
const FORMAT_TOKEN = /\{\{|\}\}|\{(\w+)\}|[{}]/g;

/** A prompt that RISE fills by Python's rules, with foliobench's `{{name}}` for each placeholder. */
export function withVariables(prompt: string): string {
  const fields = [...prompt.matchAll(FORMAT_TOKEN)].filter(([token]) => token !== "{{" && token !== "}}");
  // One brace that Python cannot fill makes RISE send the whole prompt as it stands.
  if (fields.length === 0 || fields.some(([, name = ""]) => !PLACEHOLDERS.has(name))) return prompt;
  return prompt.replace(FORMAT_TOKEN, (token: string, name: string | undefined) =>
    name === undefined ? token.charAt(0) : `{{${PLACEHOLDERS.get(name)}}}`,
  );
}

/** Placeholders that will reach the model as they stand. */
export function unfilledIn(prompt: string): string[] {
  return [...new Set(prompt.match(/(?<!\{)\{\w+\}(?!\})/g))];
}
