import { type Answer, type Ledger, replyAmong } from "../../answers/answer.ts";
import { readReply } from "../../answers/read-reply.ts";
import type { Page } from "../../benchmark/item.ts";
import type { Fields } from "../../fields/field.ts";
import type { Media } from "../../media/media.ts";
import { type Call, type Content, isImage, type Setup } from "../request.ts";
import { inputKey } from "../request-key.ts";
import { type Recipe, unanswered } from "./recipe.ts";

/** For a vision model that serves as the OCR stage. Part of the key. */
const TRANSCRIBE =
  "Transcribe all the text on this page exactly as it is written, in reading order, keeping its line breaks. Reply with the text only.";

export interface PagesRead {
  /** The reply for each scanned page that has one. */
  replies: Map<Page, Answer>;
  spent: Answer[];
  due: Call[];
}

/** Each page is a request of its own with no repeats, so it is read once, whatever uses it. */
export function readPages(via: Setup, pages: Page[], ledger: Ledger): PagesRead {
  const read: PagesRead = { replies: new Map(), spent: [], due: [] };
  for (const page of pages.filter(isImage)) {
    const instruction = via.model.kind === "chat" ? [{ text: TRANSCRIBE }] : [];
    const content: Content = { parts: [...instruction, { page }], sharedParts: instruction.length };
    const input = inputKey(content);
    const { answers } = ledger(via.key, input);
    const reply = replyAmong(answers);
    read.spent.push(...answers);
    if (reply) read.replies.set(page, reply);
    else read.due.push({ setup: via.key, input, repeat: 0, via, content: () => content });
  }
  return read;
}

/** A refusal's text is its reason, not what the page says. */
export function pageText(reply: Answer): string {
  return reply.kind === "refused" ? "" : reply.text;
}

/** An OCR engine as a contender of its own: fields are found in the pages' text. */
export function ocrRecipe(via: Setup, fields: Fields, media: Media): Recipe {
  return {
    setups: [via],
    own: [via.key],
    outcomes({ pages, missing }, _repeats, ledger) {
      if (missing) return [];
      const { replies, spent, due } = readPages(via, pages, ledger);
      if (due.length > 0) return [unanswered(spent, due)];
      const texts = pages.map((page) => {
        const reply = replies.get(page);
        return (reply ? pageText(reply) : media.text(page)).trimEnd();
      });
      const text = texts.join("\n");
      const read = (): ReturnType<typeof readReply> => readReply({ kind: "answered", text }, fields, "ocr");
      return [{ state: "answered", spent, due, later: [], result: { text, read } }];
    },
  };
}

/** Whether plain page text can fill any of the fields. */
export function isReadableByOcr(fields: Fields): boolean {
  return Object.values(fields).some(
    (field) =>
      field.type === "transcription" ||
      (field.pattern ?? field.of?.pattern) !== undefined ||
      (field.type === "object" && isReadableByOcr(field.fields ?? {})),
  );
}
