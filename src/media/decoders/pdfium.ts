import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { PDFiumModule } from "@hyzyla/pdfium";
import { InputError } from "../../support/problems.ts";
import { damaged } from "../refusals.ts";

/** PDFium's C interface. The package's own classes copy the whole file into memory and hide a page's layout. */
export type Pdfium = Record<`_${Call}`, (...values: number[]) => number> & {
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  HEAPF32: Float32Array;
  wasmExports: {
    malloc(bytes: number): number;
    free(pointer: number): void;
    __indirect_function_table: { set(slot: number, callback: unknown): void };
  };
};
type Call =
  | `FPDF_${"InitLibrary" | "LoadCustomDocument" | "CloseDocument" | "GetLastError" | "GetPageCount"}`
  | `FPDF_${"GetPageSizeByIndexF" | "LoadPage" | "ClosePage" | "RenderPageBitmap" | "GetPageBoundingBox"}`
  | `FPDFPage_${"CountObjects" | "GetObject" | "GetRotation" | "GetAnnotCount"}`
  | `FPDFPageObj_${"GetType" | "GetMatrix" | "HasTransparency" | "GetClipPath"}`
  | `FPDFImageObj_${"GetImageFilterCount" | "GetImageDataRaw" | "GetImageMetadata"}`
  | `FPDFBitmap_${"CreateEx" | "FillRect" | "Destroy"}`
  | `FPDFText_${"LoadPage" | "ClosePage" | "CountChars" | "GetText"}`
  | "FPDFTextObj_GetTextRenderMode"
  | "FPDFClipPath_CountPaths";

declare const WebAssembly: {
  instantiate(code: Uint8Array, imports: object): Promise<{ instance: { exports: { f: unknown } } }>;
};

/** `(module (func (export "f") (import "e" "f") (param i32 i32 i32 i32) (result i32)))`: makes a callback. */
const CALLBACK = Buffer.from("0061736d0100000001090160047f7f7f7f017f02070101650166000007050101660000", "hex");
/** The table of functions cannot grow, and this is its one free place. */
const CALLBACK_SLOT = 0;
const LOCKED = [4, 5];

export async function loadPdfium(): Promise<Pdfium> {
  const pdfium = await (PDFiumModule as unknown as () => Promise<Pdfium>)();
  pdfium._FPDF_InitLibrary();
  const readBlock = (file: number, position: number, into: number, length: number): number =>
    Number(readSync(file, pdfium.HEAPU8, into >>> 0, length, position) === length);
  const { instance } = await WebAssembly.instantiate(CALLBACK, { e: { f: readBlock } });
  pdfium.wasmExports.__indirect_function_table.set(CALLBACK_SLOT, instance.exports.f);
  return pdfium;
}

export function withMemory<T>(pdfium: Pdfium, bytes: number, use: (pointer: number) => T): T {
  const pointer = pdfium.wasmExports.malloc(bytes) >>> 0;
  if (pointer === 0) throw new InputError("a page needs too much memory. Lower its resolution.");
  try {
    return use(pointer);
  } finally {
    pdfium.wasmExports.free(pointer);
  }
}

/** The numbers that a call writes to the pointer that it is given. */
export function floatsFrom(pdfium: Pdfium, length: number, call: (pointer: number) => number): number[] {
  return withMemory(pdfium, length * 4, (pointer) => {
    if (!call(pointer)) throw damaged("a page cannot be read");
    return [...pdfium.HEAPF32.subarray(pointer / 4, pointer / 4 + length)];
  });
}

/** Opens a PDF, of which only the parts that are used are read from disk, and frees them all afterwards. */
export function withDocument<T>(pdfium: Pdfium, path: string, use: (document: number) => T): T {
  const file = openSync(path, "r");
  let document = 0;
  try {
    return withMemory(pdfium, 12, (access) => {
      pdfium.HEAPU32.set([fstatSync(file).size, CALLBACK_SLOT, file], access / 4);
      document = pdfium._FPDF_LoadCustomDocument(access, 0);
      if (document) return use(document);
      if (!LOCKED.includes(pdfium._FPDF_GetLastError())) throw damaged("it cannot be opened as a PDF");
      throw new InputError("the PDF is encrypted. Save a copy without the password, or take it out.");
    });
  } finally {
    if (document) pdfium._FPDF_CloseDocument(document);
    closeSync(file);
  }
}

export function withPage<T>(pdfium: Pdfium, document: number, index: number, use: (page: number) => T): T {
  const page = pdfium._FPDF_LoadPage(document, index);
  if (!page) throw damaged(`page ${index + 1} cannot be read`);
  try {
    return use(page);
  } finally {
    pdfium._FPDF_ClosePage(page);
  }
}
