import { type InitOptions, type InitResult, init } from "../../operations/init.ts";
import { collecting, InputError, type Problem } from "../../support/problems.ts";
import { problemLine } from "../output.ts";
import { understoodLines } from "../views/init.ts";
import type { Asker } from "./asker.ts";
import { STEPS } from "./steps.ts";

type Topic = keyof typeof STEPS;

const TOPICS = Object.keys(STEPS) as Topic[];
const SHARING: Topic[] = ["Tags", "Contributors, source and licence"];
const MOST_PROBLEMS_SHOWN = 5;

export function dateOrderQuestion(ask: Asker): NonNullable<InitOptions["askDateOrder"]> {
  let answer: Promise<"dmy" | "mdy"> | undefined;
  return (doubt) => {
    answer ??= ask.choose(`${doubt} Which comes first?`, { dmy: "The day", mdy: "The month" });
    return answer;
  };
}

function aboutLines(options: InitOptions): string[] {
  const { title, shortTitle, description, system, metric, tags, contributors, source, licence, models } =
    options;
  const lists = { ...tags, ...contributors, models };
  return Object.entries({
    title,
    "short title": shortTitle,
    description,
    role: system,
    metric,
    source,
    licence,
    ...lists,
  })
    .filter(([, value]) => value?.length)
    .map(([label, value]) => `${label}: ${[value].flat().join(", ")}`);
}

/** Asks for all that `init` takes, and lets any of it be changed in a review. Writes no benchmark. */
export async function runWizard(ask: Asker, given: Partial<InitOptions>): Promise<InitOptions> {
  let options: InitOptions = {
    ...given,
    documents: given.documents ?? "",
    askDateOrder: dateOrderQuestion(ask),
  };
  let seen: InitResult | undefined;
  /** Asks again until the answers can be used. */
  const take = async (topic: Topic): Promise<InitResult> => {
    for (let answers = options; ; ) {
      answers = { ...answers, ...(await STEPS[topic](ask, answers, seen)) };
      // Fields that were chosen among another truth's columns no longer apply.
      if (seen && answers.truth !== options.truth) answers.fields = undefined;
      const problems: Problem[] = [];
      const result = await collecting(problems, () => init({ ...answers, dryRun: true }));
      if (result) {
        [options, seen] = [answers, result];
        return result;
      }
      ask.say(problems.slice(0, MOST_PROBLEMS_SHOWN).map(problemLine));
    }
  };

  ask.say(["A new benchmark. Enter skips a question, and you can change everything at the end."]);
  let result = await take("Name and files");
  if (!result.sheet) ask.say(understoodLines(result));
  result = await take("Fields");
  if (result.sheet) ask.say(understoodLines(result));
  for (const topic of TOPICS.slice(2).filter((one) => !SHARING.includes(one))) result = await take(topic);
  const labels = { later: "Later", now: "Now" };
  if ((await ask.choose("Add tags, contributors and a licence, for sharing?", labels)) === "now")
    for (const topic of SHARING) result = await take(topic);

  const changes = Object.fromEntries(TOPICS.map((topic) => [topic, `Change: ${topic}`])) as Record<
    Topic,
    string
  >;
  for (;;) {
    ask.say([...understoodLines(result), ...aboutLines(options)]);
    const choice = await ask.choose("Review", {
      write: "Write the benchmark",
      ...changes,
      stop: "Stop without writing",
    });
    if (choice === "write") return options;
    if (choice === "stop") throw new InputError("Stopped. No benchmark was made.");
    result = await take(choice);
  }
}
