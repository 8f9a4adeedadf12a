import { Document, isSeq, visit } from "yaml";
import type { RiseBenchmark } from "../checkout/checkout.ts";
import { declarationOf, type KnownBenchmark } from "../known/known-benchmark.ts";
import { hasPublishedScoring } from "../published/published-scoring.ts";
import { arrayIn, member, stringIn, type Value } from "../python-json.ts";
import { type UsualSettings, variantName } from "./tests.ts";

const SOURCE =
  "RISE Humanities Data Benchmark, by Maximilian Hindermann, Sorin Marti and colleagues at Research and " +
  "Infrastructure Support (RISE), University of Basel. https://doi.org/10.5281/zenodo.17866725";

export interface Layout {
  usual: UsualSettings;
  known: KnownBenchmark;
  usesPageNumber: boolean;
  /** Whether RISE's truths are kept in rise/, because those in truth/ differ. */
  hasOriginals: boolean;
}

function textsIn(list: Value): string[] {
  return arrayIn(list).flatMap((text) => stringIn(text) || []);
}

function contributorsIn(meta: Value): Map<string, string[]> {
  const byRole = new Map<string, string[]>();
  for (const entry of arrayIn(member(meta, "contributors"))) {
    const role = stringIn(member(entry, "role")) || "Contributor";
    const names = [...(byRole.get(role) ?? []), ...textsIn(member(entry, "contributors"))];
    if (names.length > 0) byRole.set(role, names);
  }
  return byRole;
}

function paragraph(keys: Record<string, unknown>, comment?: string): string {
  const document = new Document(keys);
  visit(document, {
    Collection(_, node, path) {
      node.flow = isSeq(node) || (path.length > 1 && (node.has("file") || node.has("path")));
    },
  });
  return (comment ? `# ${comment}\n` : "") + document.toString({ lineWidth: 100 });
}

function promptKeys({ promptFiles }: UsualSettings): Record<string, unknown> {
  const files = promptFiles.map((name) => [variantName(name), { file: `prompts/${name}` }] as const);
  return files.length > 1 ? { prompts: new Map(files) } : { prompt: files[0]?.[1] };
}

export function benchmarkYaml(
  benchmark: RiseBenchmark,
  { usual, known, usesPageNumber, hasOriginals }: Layout,
): string {
  const { name, meta, items, context } = benchmark;
  const text = (key: string): string | undefined => stringIn(member(meta, key)) || undefined;
  const [tags, contributors] = [textsIn(member(meta, "tags")), contributorsIn(meta)];
  const folders = ["images", "texts"].filter((folder) =>
    [...items.values()].flat().some((file) => file.startsWith(`${folder}/`)),
  );
  const isHidden = member(meta, "display") === false || member(meta, "exclude_from_leaderboard") === true;
  return [
    paragraph({
      title: text("title") ?? name,
      shortTitle: text("title_short"),
      description: text("description"),
      tags: tags.length > 0 ? tags : undefined,
      contributors: contributors.size > 0 ? contributors : undefined,
      licence: "GPL-3.0",
      source: SOURCE,
      published: hasPublishedScoring(name) ? `rise/${name}` : undefined,
      hidden: isHidden || undefined,
    }),
    paragraph(
      {
        documents: folders.length > 1 ? folders : (folders[0] ?? "images"),
        context: context.length > 0 ? context : undefined,
        truth: { path: "truth", root: known.truthRoot, unmatched: "skip" },
      },
      hasOriginals ? "rise/ holds RISE's own truths, which only --scoring published reads." : undefined,
    ),
    paragraph({
      variables: usesPageNumber ? { page_number: "[^_]+$" } : undefined,
      system: usual.system || undefined,
      ...promptKeys(usual),
    }).replace(/^\{\}\n$/, ""),
    declarationOf(known, benchmark),
  ].join("\n");
}

export function readme({ name, meta }: RiseBenchmark, { reshape }: KnownBenchmark): string {
  const credits = [...contributorsIn(meta)].map(([role, names]) => `- ${role}: ${names.join(", ")}`);
  const paragraphs = [
    `# ${stringIn(member(meta, "title")) ?? name}`,
    stringIn(member(meta, "description")),
    "`benchmark.yaml` says what is asked and how it is scored. It and the files in `truth/` are yours to edit.",
    reshape &&
      `The files in \`truth/\` differ from RISE's in form: ${reshape.why}. RISE's own are in \`rise/\`, ` +
        "and only `--scoring published` reads them.",
    "## Credits",
    `From the ${SOURCE}`,
    credits.join("\n"),
    "## Licence",
    "RISE's repository is under the GPL-3.0 and names no other licence for its documents, truths and prompts. " +
      "It does not say who holds the rights in the scans, so find that out before you publish them.",
  ];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n`;
}
