import { type Answer, replyAmong } from "../../answers/answer.ts";
import { readReply } from "../../answers/read-reply.ts";
import { isScanName } from "../../benchmark/file-names.ts";
import type { Item, Page, Size } from "../../benchmark/item.ts";
import { namesIn, renderPrompt } from "../../benchmark/prompt.ts";
import { shownOptions } from "../../benchmark/shown-options.ts";
import type { Task } from "../../benchmark/task.ts";
import { placeholdersOf } from "../../benchmark/task.ts";
import { replySchema } from "../../fields/reply-schema.ts";
import { InputError } from "../../support/problems.ts";
import { declaredSize } from "../declared-size.ts";
import { type Call, type Content, isImage, type Setup } from "../request.ts";
import { inputKey } from "../request-key.ts";
import { type PagesRead, pageText, readPages } from "./ocr.ts";
import { byRepeat, type Outcome, type Recipe, unanswered } from "./recipe.ts";

const NO_CALLS: Call[] = [];

export interface ChatDesign {
  via: Setup;
  task: Task;
  /** Pages sent ahead of every item's own. */
  context: Page[];
  ocr: Setup | undefined;
  images: boolean;
}

export function answeredBy(reply: Answer, spent: Answer[], task: Pick<Task, "fields" | "reply">): Outcome {
  const { kind, text } = reply;
  if (kind === "failed") return { state: "failed", spent, due: [], later: [], failure: reply };
  const result = { text, read: () => readReply({ kind, text }, task.fields, task.reply) };
  return { state: "answered", spent, due: NO_CALLS, later: NO_CALLS, result };
}

/** A model that is given the prompt with the scans, their OCR text, or both. */
export function chatRecipe({ via, task, context, ocr, images }: ChatDesign): Recipe {
  const schema = task.reply === "json" ? replySchema(task.fields) : undefined;
  const shared = context.filter((page) => images || !isImage(page)).map((page) => ({ page }));
  // What is the same for every item goes first, where a provider's cache can keep it.
  const sharedParts = shared.length + Number(namesIn(task.prompt).length === 0 && !task.prompt.languages);
  const names = placeholdersOf(task);

  const contentOf = (item: Item, read: PagesRead | undefined): Content => {
    const size = (): Size => declaredSize(item.pages[0], via.transform);
    if (names.length === 0 && item.names.length === 0 && item.variables) {
      throw new InputError(
        `item "${item.id}" has no document, and the prompt uses none of its variables (${Object.keys(item.variables).join(", ")}). Put one in the prompt as {{name}}.`,
        task.prompt.place,
      );
    }
    const options = names.includes("options") ? shownOptions(task, item).options : undefined;
    const parts: Content["parts"] = [...shared, { text: renderPrompt(task.prompt, item, size, options) }];
    for (const page of item.pages) {
      if (images || !isImage(page)) parts.push({ page });
      if (!read || !isImage(page)) continue;
      const reply = read.replies.get(page);
      parts.push({ ocrOf: page, text: reply && `Text of the page, read by OCR:\n${pageText(reply)}` });
    }
    const system = task.system && renderPrompt(task.system, item, size, options);
    return { system: system || undefined, parts, sharedParts, schema };
  };

  return {
    setups: ocr ? [ocr, via] : [via],
    own: [via.key],
    outcomes(item, repeats, ledger) {
      // A control that sends no pictures can do without them.
      if (item.missing?.some((name) => images || ocr || !isScanName(name))) return [];
      const read = ocr && readPages(ocr, item.pages, ledger);
      const content = contentOf(item, read);
      const input = inputKey(content);
      return byRepeat(ledger(via.key, input).answers, repeats).map((answers, repeat) => {
        const spent = read ? [...read.spent, ...answers] : answers;
        const reply = replyAmong(answers);
        if (reply) return answeredBy(reply, spent, task);
        const call: Call = { setup: via.key, input, repeat, via, content: () => content };
        return read && read.due.length > 0 ? unanswered(spent, read.due, [call]) : unanswered(spent, [call]);
      });
    },
  };
}
