import { chunksOf } from "../chunks.ts";
import { floatsFrom, type Pdfium, withMemory } from "./pdfium.ts";

const [TEXT, IMAGE] = [1, 3];
const INVISIBLE = 3;
/** Device and calibrated grey and RGB, and ICC profiles: the JPEG means the same outside the PDF. */
const PLAIN_COLOURS = [1, 2, 4, 5, 7];
const SLACK = 0.01;

/** Whether the file inverts or masks any image, which PDFium does not tell. Such entries are never compressed. */
export function altersImages(path: string): boolean {
  let tail = "";
  for (const chunk of chunksOf(path, 1 << 16)) {
    const text = tail + chunk.toString("latin1");
    if (/\/(Decode\s{0,9}(\[\s{0,9}1|\d)|S?Mask\s{0,9}[\d[])/.test(text)) return true;
    tail = text.slice(-32);
  }
  return false;
}

/** The page's only visible object, if it is an image. The hidden text that OCR adds does not count. */
function onlyImage(pdfium: Pdfium, page: number): number | undefined {
  const objects = Array.from({ length: pdfium._FPDFPage_CountObjects(page) }, (_, index) =>
    pdfium._FPDFPage_GetObject(page, index),
  );
  const [first, ...others] = objects.filter(
    (object) =>
      pdfium._FPDFPageObj_GetType(object) !== TEXT ||
      pdfium._FPDFTextObj_GetTextRenderMode(object) !== INVISIBLE,
  );
  return first && others.length === 0 && pdfium._FPDFPageObj_GetType(first) === IMAGE ? first : undefined;
}

/** Whether the image, as it is stored, is what a viewer shows: upright, whole, undistorted and filling the page. */
function isShownAsStored(pdfium: Pdfium, page: number, image: number): boolean {
  const [left = 0, top = 0, right = 0, bottom = 0] = floatsFrom(pdfium, 4, (box) =>
    pdfium._FPDF_GetPageBoundingBox(page, box),
  );
  const [width, height] = [right - left, top - bottom];
  const filling = [width, 0, 0, height, left, bottom];
  const matrix = floatsFrom(pdfium, 6, (into) => pdfium._FPDFPageObj_GetMatrix(image, into));
  if (matrix.some((value, at) => Math.abs(value - (filling[at] ?? 0)) > SLACK * Math.min(width, height)))
    return false;
  if (pdfium._FPDFClipPath_CountPaths(pdfium._FPDFPageObj_GetClipPath(image)) > 0) return false;
  return withMemory(pdfium, 28, (into) => {
    if (!pdfium._FPDFImageObj_GetImageMetadata(image, page, into)) return false;
    const [across = 0, down = 0, , , , colours = 0] = pdfium.HEAPU32.subarray(into / 4, into / 4 + 7);
    return PLAIN_COLOURS.includes(colours) && Math.abs(across / down / (width / height) - 1) < 2 * SLACK;
  });
}

/** The JPEG of a page that is nothing but one scan. */
export function scanOf(pdfium: Pdfium, page: number): Uint8Array | undefined {
  if (pdfium._FPDFPage_GetRotation(page) !== 0 || pdfium._FPDFPage_GetAnnotCount(page) > 0) return undefined;
  const image = onlyImage(pdfium, page);
  if (!image || pdfium._FPDFImageObj_GetImageFilterCount(image) !== 1) return undefined;
  if (pdfium._FPDFPageObj_HasTransparency(image)) return undefined;
  const length = pdfium._FPDFImageObj_GetImageDataRaw(image, 0, 0);
  const data = withMemory(pdfium, length + 1, (into) => {
    pdfium._FPDFImageObj_GetImageDataRaw(image, into, length);
    return pdfium.HEAPU8.slice(into, into + length);
  });
  return data[0] === 0xff && data[1] === 0xd8 && isShownAsStored(pdfium, page, image) ? data : undefined;
}
