import type { Command } from "commander";
import type { AuditOptions } from "../../operations/audit.ts";
import { type SelectionFlags, wholeNumber, withExamples, withSelection } from "../options.ts";
import { noteProblems, show } from "../output.ts";

const ids = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(",").filter(Boolean),
];

export function define(command: Command): void {
  withSelection(command.argument("<benchmark>"))
    .option("--top <n>", "how many suspects to print; --json has them all", wholeNumber(1), 20)
    .option("--accept <ids...>", "write these suspects' suggestions into the truth", ids)
    .option("--dismiss <ids...>", "their truth is right: do not list these again", ids)
    .action(async (benchmark: string, flags: SelectionFlags & AuditOptions & { top: number }) => {
      const { audit } = await import("../../operations/audit.ts");
      const { auditLines } = await import("../views/audit.ts");
      const result = await audit({ ...flags, benchmark, models: flags.model });
      noteProblems(result.warnings);
      show(result, flags, () => auditLines(result, flags.top));
    });
  withExamples(command, "audit letters", "audit letters --accept 3fa81c07 9b20d4e1 --dismiss 51c7e0aa");
}
