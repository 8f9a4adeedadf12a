import type { Field, Fields } from "../../fields/field.ts";

export function isPlainText(fields: Fields): boolean {
  const [only, other] = Object.values(fields);
  return only?.type === "transcription" && other === undefined;
}

function typesIn(field: Field): string[] {
  return [
    field.type,
    ...[...Object.values(field.fields ?? {}), ...(field.of ? [field.of] : [])].flatMap(typesIn),
  ];
}

const LINE_BY_LINE =
  "line by line and in reading order, keeping the spelling, punctuation and line breaks of the original";

const ADVICE: Record<string, string> = {
  date: "Write a date as YYYY-MM-DD, or as YYYY-MM or YYYY if the document gives no more or a year is asked for.",
  time: "Write a time as HH:MM, on the 24-hour clock.",
  list: "In a list, give each entry separately.",
  rows: "Give every row, in the order of the document.",
  transcription: `Transcribe running text in full, ${LINE_BY_LINE}.`,
};

/** Made of the fields' names and types alone, so that it gives away no answer. */
export function draftPrompt(fields: Fields): string {
  if (isPlainText(fields))
    return `Transcribe all the text of this document, ${LINE_BY_LINE}.\nDo not translate, modernise or correct it. Reply with the transcription alone.\n`;
  const types = new Set(Object.values(fields).flatMap(typesIn));
  const names = Object.keys(fields).map((name) => name.replaceAll("_", " "));
  return [
    `Read this document and give: ${names.join(", ")}.`,
    "Copy words and figures as they are written, with their abbreviations and leading zeros. Do not translate, modernise or correct them.",
    ...Object.entries(ADVICE).flatMap(([type, advice]) => (types.has(type) ? [advice] : [])),
    "If the document does not give something, leave it empty. Do not guess.\n",
  ].join("\n");
}
