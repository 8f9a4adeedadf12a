// The files that are made from the source: the schemas that editors complete the YAML files with, and the
// reference of commands. `npm run generate` writes them, and a test keeps them current.
import { benchmarkFile } from "../dist/benchmark/benchmark-file.js";
import { projectFile } from "../dist/benchmark/project-file.js";
import { editorSchema } from "../dist/benchmark/schema-issues.js";
import { COMMANDS } from "../dist/cli/command-table.js";
import { programFor } from "../dist/cli/program.js";

const INTRODUCTION = `# Commands

\`foliobench COMMAND --help\` prints what stands here. Every command takes \`--json\`, which prints the result as
one JSON value. The exit status is 0 when done, 1 if some requests are still unanswered, and 2 for bad input.
`;

async function sectionOn(name) {
  const command = (await programFor(name)).commands.find((one) => one.name() === name);
  let help = "";
  command.configureOutput({
    writeOut: (text) => {
      help += text;
    },
    getOutHelpWidth: () => 110,
    getOutHasColors: () => false,
  });
  command.outputHelp();
  const own = help.replace(/^ {2}(--json|-h, --help) .*\n/gm, "").replace("Options:\n\n", "");
  return `## ${name}\n\n\`\`\`text\n${own}\`\`\`\n`;
}

export async function generatedFiles() {
  const schemaOf = (declaration) => `${JSON.stringify(editorSchema(declaration), null, 2)}\n`;
  const sections = await Promise.all(Object.keys(COMMANDS).map(sectionOn));
  return {
    "schemas/benchmark.schema.json": schemaOf(benchmarkFile),
    "schemas/foliobench.schema.json": schemaOf(projectFile),
    "docs/commands.md": [INTRODUCTION, ...sections].join("\n"),
  };
}
