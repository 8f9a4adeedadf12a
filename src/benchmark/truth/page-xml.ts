import { parseXml, XmlElement, XmlError } from "@rgrove/parse-xml";
import { InputError, messageOf } from "../../support/problems.ts";

export interface PageText {
  text: string;
  /** The scan that the file says it describes. */
  image: string | undefined;
}

const tagOf = (element: XmlElement): string => element.name.slice(element.name.indexOf(":") + 1);

function children(element: XmlElement, tag?: string): XmlElement[] {
  return element.children.filter(
    (child): child is XmlElement =>
      child instanceof XmlElement && (tag === undefined || tagOf(child) === tag),
  );
}

function descendants(element: XmlElement, tag: string): XmlElement[] {
  return children(element).flatMap((child) => (tagOf(child) === tag ? [child] : descendants(child, tag)));
}

/** By `index`, or by the index that Transkribus keeps in `custom`, if all have one. */
function inOrder(elements: XmlElement[]): XmlElement[] {
  const indexOf = ({ attributes }: XmlElement): number =>
    Number(attributes.index ?? /readingOrder\s*\{\s*index:\s*(\d+)/.exec(attributes.custom ?? "")?.[1]);
  return elements.map(indexOf).some(Number.isNaN)
    ? elements
    : elements.toSorted((a, b) => indexOf(a) - indexOf(b));
}

function readingOrder(root: XmlElement): Map<string | undefined, number> {
  const references = (element: XmlElement): string[] => [
    ...(element.attributes.regionRef ?? element.attributes.REF ?? "").split(/\s+/).filter(Boolean),
    ...inOrder(children(element)).flatMap(references),
  ];
  return new Map(
    descendants(root, "ReadingOrder")
      .flatMap(references)
      .map((id, at) => [id, at]),
  );
}

/** What the reading order leaves out comes after what it names. */
function ordered(elements: XmlElement[], rank: (element: XmlElement) => number | undefined): XmlElement[] {
  const last = Number.MAX_SAFE_INTEGER;
  return elements.toSorted((a, b) => (rank(a) ?? last) - (rank(b) ?? last));
}

function ownText(element: XmlElement): string {
  const [best] = inOrder(children(element, "TextEquiv"));
  return (best && children(best, "Unicode")[0]?.text.trim()) ?? "";
}

function pageLines(root: XmlElement): string[] {
  const order = readingOrder(root);
  const regionsIn = (parent: XmlElement): XmlElement[] =>
    ordered(
      inOrder(children(parent).filter((child) => /(?:Region|TableCell)$/.test(tagOf(child)))),
      (region) => order.get(region.attributes.id),
    );
  const linesOf = (region: XmlElement): string[] => {
    const lines = inOrder(children(region, "TextLine")).map(
      (line) => ownText(line) || children(line, "Word").map(ownText).join(" ").trim(),
    );
    const all = [...lines, ...regionsIn(region).flatMap(linesOf)].filter(Boolean);
    // A region's own text repeats that of its lines.
    return all.length > 0 ? all : [ownText(region)];
  };
  return children(root, "Page").flatMap(regionsIn).flatMap(linesOf);
}

function altoLines(root: XmlElement): string[] {
  const order = readingOrder(root);
  const textOf = (line: XmlElement): string =>
    children(line)
      .map((part) => (tagOf(part) === "String" ? " " : "") + (part.attributes.CONTENT ?? ""))
      .join("")
      .trim();
  const blocks = ordered(descendants(root, "TextBlock"), (block) => order.get(block.attributes.ID));
  return blocks.flatMap((block) => children(block, "TextLine")).map(textOf);
}

/** The lines of a PAGE or ALTO file in reading order; undefined for any other XML. */
export function readPageXml(file: string, xml: string): PageText | undefined {
  try {
    const { root } = parseXml(xml.trimStart());
    if (!root || !["PcGts", "alto"].includes(tagOf(root))) return undefined;
    const isAlto = tagOf(root) === "alto";
    return {
      text: (isAlto ? altoLines(root) : pageLines(root)).filter(Boolean).join("\n"),
      image: isAlto
        ? descendants(root, "fileName")[0]?.text
        : children(root, "Page")[0]?.attributes.imageFilename,
    };
  } catch (cause) {
    if (!(cause instanceof XmlError || cause instanceof RangeError)) throw cause;
    const line = cause instanceof XmlError ? cause.line : undefined;
    const what = cause instanceof XmlError ? messageOf(cause).split(" (line")[0] : "nested too deeply";
    throw new InputError(`this is not well-formed XML (${what}). Export it again.`, { file, line });
  }
}
