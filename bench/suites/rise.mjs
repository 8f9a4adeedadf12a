import { fileURLToPath } from "node:url";
import { folderWith, foliobench, measure, medianOf, report, shared, times } from "../support.mjs";

export const needsShared = true;

const RESCORE = fileURLToPath(new URL("../rescore-rise.mjs", import.meta.url));
const TARGETS = { published: 0.6, default: 1.5 };

export async function run() {
  const cwd = folderWith();
  report("import RISE's checkout", await foliobench(cwd, "import", shared("corpora/rise")));
  await foliobench(cwd, "status");
  const rescore = (scoring) =>
    medianOf(3, async () => {
      const whole = await measure([RESCORE, scoring], { cwd });
      return { ...whole, ...JSON.parse(whole.stdout) };
    });
  const reading = await rescore("none");
  report(`read ${reading.answers} stored answers, start-up aside`, reading);
  for (const [scoring, target] of Object.entries(TARGETS)) {
    const result = await rescore(scoring);
    report(
      `rescore them, ${scoring}`,
      result,
      `${times(result.cpu, reading.cpu)} reading; target ${target} CPU s`,
    );
  }
  report("export rise", await foliobench(cwd, "export", "rise", "--out", "out"));
}
