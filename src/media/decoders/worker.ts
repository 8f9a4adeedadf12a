import { Tinypool } from "tinypool";
import { InputError } from "../../support/problems.ts";

// The decoders print remarks of their own, which would land amid the results.
for (const level of ["log", "warn", "error"] as const) console[level] = () => {};

const TASKS = {
  pdfSizes: async (path: string) => (await import("./pdf.ts")).pageSizes(path),
  pdfScan: async (path: string, page: number, hash: string) =>
    (await import("./pdf.ts")).scan(path, page, hash),
  pdfPixels: async (path: string, page: number, dpi: number) =>
    (await import("./pdf.ts")).render(path, page, dpi),
  pdfText: async (path: string, page: number) => (await import("./pdf.ts")).textLayer(path, page),
  heicSizes: async (path: string) => (await import("./heic.ts")).pageSizes(path),
  heicPixels: async (path: string, page: number) => (await import("./heic.ts")).decode(path, page),
  jpeg2000Pixels: async (path: string) => (await import("./jpeg2000.ts")).decode(path),
};

export type Tasks = typeof TASKS;
/** An error loses its class between threads, so a refusal travels as a value. */
export type Outcome<T> = { value: T } | { refusal: string };

/** Hands pixels over to the main thread, where a copy would double the memory that a page takes. */
function handedOver(value: object | string | undefined): unknown {
  const data = typeof value === "object" && "data" in value ? value.data : value;
  if (!(data instanceof Uint8Array)) return { value };
  const parcel = { [Tinypool.transferableSymbol]: [data.buffer], [Tinypool.valueSymbol]: { value } };
  return Tinypool.move(parcel as unknown as Parameters<typeof Tinypool.move>[0]);
}

export async function perform({ name, values }: { name: keyof Tasks; values: unknown[] }): Promise<unknown> {
  try {
    return handedOver(await Reflect.apply(TASKS[name], undefined, values));
  } catch (cause) {
    if (!(cause instanceof InputError)) throw cause;
    return { refusal: cause.problems.map(({ message }) => message).join(" ") };
  }
}
