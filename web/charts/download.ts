import { type JSX, render } from "preact";

export type Table = (string | number | null)[][];

const STYLES = ["fill", "stroke", "stroke-width", "stroke-dasharray", "opacity", "font", "text-anchor"];
const LARGEST_CANVAS = 16_000;

function save(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function csvOf(table: Table): string {
  // A leading apostrophe keeps a spreadsheet from running a text as a formula.
  const cell = (value: Table[number][number]): string =>
    typeof value === "string"
      ? `"${value.replace(/^[=+\-@\t\r]/, "'$&").replaceAll('"', '""')}"`
      : `${value === null ? "" : Number(value.toPrecision(12))}`;
  return table.map((row) => `${row.map(cell).join(",")}\r\n`).join("");
}

/** A chart as a file of its own: in the light theme, with its styles written out and its data inside. */
function standalone(chart: JSX.Element, table: Table): { text: string; width: number; height: number } {
  const stage = document.body.appendChild(
    Object.assign(document.createElement("div"), { className: "stage" }),
  );
  render(chart, stage);
  const svg = stage.querySelector("svg") as SVGSVGElement;
  const shapes = [...svg.querySelectorAll("text, line, path, circle, rect")];
  const styles = shapes.map((shape) => {
    const computed = getComputedStyle(shape);
    return STYLES.map((name) => computed.getPropertyValue(name));
  });
  shapes.forEach((shape, at) => {
    for (const [index, name] of STYLES.entries())
      (shape as SVGElement).style.setProperty(name, styles[at]?.[index] ?? "");
  });
  svg.style.background = "white";
  svg.appendChild(document.createElementNS(svg.namespaceURI, "metadata")).textContent = csvOf(table);
  const { width, height } = svg.viewBox.baseVal;
  // XML has no way to write most control characters.
  const text = new XMLSerializer().serializeToString(svg).replace(/[^\P{Cc}\n\r\t]/gu, "\uFFFD");
  render(null, stage);
  stage.remove();
  return { text, width, height };
}

export async function download(
  format: string,
  name: string,
  chart: JSX.Element,
  table: Table,
): Promise<void> {
  const file = `${name}.${format}`;
  if (format === "csv") return save(new Blob(["\uFEFF", csvOf(table)], { type: "text/csv" }), file);
  const { text, width, height } = standalone(chart, table);
  if (format === "svg") return save(new Blob([text], { type: "image/svg+xml" }), file);
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(text)}` });
  await image.decode();
  const scale = Math.min(3, LARGEST_CANVAS / Math.max(width, height));
  const canvas = Object.assign(document.createElement("canvas"), {
    width: width * scale,
    height: height * scale,
  });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((blob) => blob && save(blob, file));
}
