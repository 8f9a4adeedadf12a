// The XML files inside a workbook (ECMA-376). The libraries that write them hold every cell in memory.
export type Value = string | number | boolean | null;

const SCHEMAS = "http://schemas.openxmlformats.org";
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const BOLD = ' s="1"';

function escaped(text: string): string {
  return (
    text
      // Excel reads _x0041_ as an A, unless its underscore is itself written that way.
      .replace(/_(?=x[\da-f]{4}_)/gi, "_x005F_")
      .replace(/[&<>"\r]/g, (mark) => `&#${mark.charCodeAt(0)};`)
      .replace(/[\uFFFE\uFFFF]/g, "\uFFFD")
  );
}

/** A, B ... Z, AA, for columns counted from 0. */
function letters(column: number): string {
  return (column < 26 ? "" : letters(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));
}

/** `number` counts from 1. Text is a string to Excel, whatever it looks like. */
export function rowXml(number: number, values: Value[], style = ""): string {
  const cells = values.map((value, at) => {
    if (value === null) return "";
    const start = `<c r="${letters(at)}${number}"${style}`;
    if (typeof value === "string")
      return `${start} t="inlineStr"><is><t xml:space="preserve">${escaped(value)}</t></is></c>`;
    return `${start}${typeof value === "boolean" ? ' t="b"' : ""}><v>${Number(value)}</v></c>`;
  });
  return `<row r="${number}">${cells.join("")}</row>`;
}

/** Up to the heading, which stays in view. */
export function sheetStart(columns: string[], rows: number): string {
  const size = `<dimension ref="A1:${letters(columns.length - 1)}${rows + 1}"/>`;
  const pane = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';
  const widths = columns.map(
    ({ length }, at) =>
      `<col min="${at + 1}" max="${at + 1}" width="${Math.min(40, Math.max(14, length + 2))}" customWidth="1"/>`,
  );
  return `${DECLARATION}<worksheet ${MAIN}>${size}<sheetViews><sheetView workbookViewId="0">${pane}</sheetView></sheetViews><cols>${widths.join("")}</cols><sheetData>${rowXml(1, columns, BOLD)}`;
}

export const SHEET_END = "</sheetData></worksheet>";

export const sheetPart = (at: number): string => `worksheets/sheet${at + 1}.xml`;

function relations(targets: [type: string, target: string][]): string {
  const listed = targets.map(
    ([type, target], at) =>
      `<Relationship Id="rId${at + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${listed.join("")}</Relationships>`;
}

const font = (weight: string): string => `<font>${weight}<sz val="11"/><name val="Calibri"/></font>`;
const STYLES = [
  `<fonts count="2">${font("")}${font("<b/>")}</fonts>`,
  '<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>',
  '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>',
  '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>',
  '<cellXfs count="2"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>',
  '<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/></cellXfs>',
  '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>',
].join("");

/** Every file but the sheets themselves, by its path. */
export function frameParts(sheetNames: string[]): [string, string][] {
  const inner = sheetNames.map((_, at): [string, string] => ["worksheet", sheetPart(at)]);
  inner.push(["styles", "styles.xml"]);
  const types = [["sheet.main", "workbook.xml"], ...inner].map(
    ([type, part]) =>
      `<Override PartName="/xl/${part}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`,
  );
  const sheets = sheetNames.map(
    (name, at) => `<sheet name="${escaped(name)}" sheetId="${at + 1}" r:id="rId${at + 1}"/>`,
  );
  return Object.entries({
    "[Content_Types].xml": `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>${types.join("")}</Types>`,
    "_rels/.rels": relations([["officeDocument", "xl/workbook.xml"]]),
    "xl/workbook.xml": `<workbook ${MAIN} xmlns:r="${RELATIONS}"><bookViews><workbookView/></bookViews><sheets>${sheets.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relations(inner),
    "xl/styles.xml": `<styleSheet ${MAIN}>${STYLES}</styleSheet>`,
  }).map(([path, xml]) => [path, DECLARATION + xml]);
}
