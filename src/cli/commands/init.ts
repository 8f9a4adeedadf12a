import { type Command, InvalidArgumentError, Option } from "commander";
import type { InitOptions } from "../../operations/init.ts";
import { InputError } from "../../support/problems.ts";
import { repeatable, withExamples } from "../options.ts";
import { noteProblems, show } from "../output.ts";
import { isInteractive } from "../questions.ts";

type Flags = Partial<InitOptions> & { model?: string[]; endpoint?: Record<string, string>; json?: boolean };

function endpoint(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, address] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!name || !address) throw new InvalidArgumentError("Write it as lab=http://127.0.0.1:8000/v1.");
  return { ...earlier, [name]: address };
}

async function optionsOf(given: Partial<InitOptions>): Promise<InitOptions> {
  const { documents } = given;
  if (isInteractive()) {
    const { terminalAsker } = await import("../wizard/asker.ts");
    const { dateOrderQuestion, runWizard } = await import("../wizard/wizard.ts");
    const ask = terminalAsker();
    return documents ? { ...given, documents, askDateOrder: dateOrderQuestion(ask) } : runWizard(ask, given);
  }
  if (documents) return { ...given, documents };
  throw new InputError(
    'Say where the scans are, as in "foliobench init --documents scans --truth truth.xlsx". In a terminal, init asks.',
  );
}

export function define(command: Command): void {
  command
    .argument("[name]", "default: made from the folder's name")
    .option("--documents <folder>", "your scans; without it, init asks questions")
    .option("--truth <path>", "a table, JSON file or folder of right answers; without it, a sheet is written")
    .option("--fields <list>", "the columns to use or to make, such as title,year:date")
    .option(
      "-m, --model <name>",
      "provider/name; may be repeated (default: suggested for your keys)",
      repeatable,
    )
    .option("--endpoint <name=url>", "an OpenAI-compatible server of your own", endpoint)
    .addOption(
      new Option("--date-order <order>", "for 03/04/1920, if its column does not tell").choices([
        "dmy",
        "mdy",
      ]),
    )
    .addOption(new Option("--blank <meaning>", "what a blank cell means").choices(["empty", "unlabelled"]))
    .addOption(
      new Option("--item <unit>", "what one request is about").choices(["document", "page", "folder"]),
    )
    .option("--pages <pages>", "which pages of each PDF or TIFF, such as 1 or 2-5")
    .option("--sheet <name>", "the sheet of a workbook")
    .option("--column <heading>", "the column that names the documents")
    .option("--skip-unmatched", "pass over truth for documents that you do not have")
    .option("--prompt <text>", "what the models are asked (default: drafted from the fields)")
    .option("--dry-run", "only show what is understood")
    .action(async (name: string | undefined, flags: Flags) => {
      const { init } = await import("../../operations/init.ts");
      const { initLines } = await import("../views/init.ts");
      const result = await init(
        await optionsOf({ ...flags, name, models: flags.model, endpoints: flags.endpoint }),
      );
      noteProblems(result.problems);
      show(result, flags, initLines);
    });
  withExamples(
    command,
    "init",
    "init cards --documents scans --truth cards.xlsx",
    "init letters --documents scans --fields sender:name,date:date,place",
  );
}
