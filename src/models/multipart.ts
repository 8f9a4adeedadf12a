import { randomUUID } from "node:crypto";

export interface Upload {
  name: string;
  mediaType: string;
  content: readonly Buffer[];
}

/** A form with one file. Unlike `FormData`, it leaves the file's buffers uncopied: a batch has hundreds of MB. */
export function multipart(
  fields: Record<string, string>,
  file: Upload,
): { contentType: string; body: Buffer[] } {
  const boundary = randomUUID();
  const start = (name: string): string => `--${boundary}\r\nContent-Disposition: form-data; name="${name}"`;
  const texts = Object.entries(fields).map(([name, value]) => `${start(name)}\r\n\r\n${value}\r\n`);
  const head = `${start("file")}; filename="${encodeURIComponent(file.name)}"\r\nContent-Type: ${file.mediaType}\r\n\r\n`;
  return {
    contentType: `multipart/form-data; boundary=${boundary}`,
    body: [Buffer.from(texts.join("") + head), ...file.content, Buffer.from(`\r\n--${boundary}--\r\n`)],
  };
}
