import type { Size } from "../../benchmark/item.ts";
import { obtain } from "../../support/collections.ts";
import { POINTS_PER_INCH } from "../image.ts";
import { checkPages, checkPixels, damaged, MAX_WASM_PIXELS } from "../refusals.ts";
import { altersImages, scanOf } from "./pdf-scan.ts";
import { floatsFrom, loadPdfium, withDocument, withMemory, withPage } from "./pdfium.ts";
import type { Pixels } from "./pixels.ts";

const THREE_CHANNELS = 2;
const WITH_ANNOTATIONS_AS_RGB = 0x01 | 0x10;
const WHITE = 0xffffffff;

const pdfium = await loadPdfium();
const alteredByHash = new Map<string, boolean>();

function sizeOf(document: number, index: number): Size {
  const [width = 0, height = 0] = floatsFrom(pdfium, 2, (size) =>
    pdfium._FPDF_GetPageSizeByIndexF(document, index, size),
  );
  return { width: Math.round(width * 100) / 100, height: Math.round(height * 100) / 100 };
}

export function pageSizes(path: string): Size[] {
  return withDocument(pdfium, path, (document) => {
    const length = pdfium._FPDF_GetPageCount(document);
    checkPages(length);
    if (length < 1) throw damaged("it has no pages");
    return Array.from({ length }, (_, index) => sizeOf(document, index));
  });
}

export function scan(path: string, index: number, hash: string): Uint8Array | undefined {
  if (obtain(alteredByHash, hash, () => altersImages(path))) return undefined;
  return withDocument(pdfium, path, (document) =>
    withPage(pdfium, document, index, (page) => scanOf(pdfium, page)),
  );
}

export function render(path: string, index: number, dpi: number): Pixels {
  return withDocument(pdfium, path, (document) => {
    const points = sizeOf(document, index);
    const inPixels = (length: number): number => Math.max(1, Math.round((length * dpi) / POINTS_PER_INCH));
    const [width, height] = [inPixels(points.width), inPixels(points.height)];
    checkPixels({ width, height }, MAX_WASM_PIXELS);
    const length = width * height * 3;
    return withMemory(pdfium, length, (buffer) =>
      withPage(pdfium, document, index, (page) => {
        const bitmap = pdfium._FPDFBitmap_CreateEx(width, height, THREE_CHANNELS, buffer, width * 3);
        pdfium._FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
        pdfium._FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, WITH_ANNOTATIONS_AS_RGB);
        pdfium._FPDFBitmap_Destroy(bitmap);
        return { width, height, channels: 3, data: pdfium.HEAPU8.slice(buffer, buffer + length) };
      }),
    );
  });
}

export function textLayer(path: string, index: number): string {
  return withDocument(pdfium, path, (document) =>
    withPage(pdfium, document, index, (page) => {
      const layer = pdfium._FPDFText_LoadPage(page);
      const length = Math.max(0, pdfium._FPDFText_CountChars(layer));
      const text = withMemory(pdfium, 4 * length + 2, (into) => {
        const units = Math.max(0, pdfium._FPDFText_GetText(layer, 0, length, into) - 1);
        return Buffer.from(pdfium.HEAPU8.buffer, into, 2 * units).toString("utf16le");
      });
      pdfium._FPDFText_ClosePage(layer);
      // PDFium puts U+FFFE for a hyphen at the end of a line, and drops the break.
      return text.replaceAll("\r\n", "\n").replaceAll("\ufffe", "-\n");
    }),
  );
}
