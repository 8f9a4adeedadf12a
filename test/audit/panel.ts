import { readFileSync } from "node:fs";
import { join } from "node:path";
import { cardProject, numberIn } from "../support/cli.ts";
import { completion } from "../support/servers.ts";

export const MODELS = ["lab/alpha", "lab/beta", "lab/gamma"];
export const asFlags = (models) => models.flatMap((model) => ["-m", model]);

/** A project of cards in which `read(number, model)` is what each model answers, or a reply for `serve`. */
export async function panel({ cards = 6, models = MODELS, fields, truth, read, config, benchmark, files }) {
  const made = await cardProject({
    cards,
    config: { models, ...config },
    benchmark: { fields, ...benchmark },
    files: { ...(truth === undefined ? {} : { "benchmarks/cards/truth.csv": truth }), ...files },
    respond(request) {
      const answer = read(numberIn(request), request.body.model);
      return answer.status || answer.body ? answer : completion(answer);
    },
  });
  const path = (name) => join(made.project, "benchmarks", "cards", name);
  return { ...made, path, text: (name) => readFileSync(path(name), "utf8") };
}

export const lines = (length, line) => Array.from({ length }, (_, at) => `${line(at + 1)}\n`).join("");
