import type { Address, PageOf, Pages } from "./types.ts";

declare global {
  /** A report's scripts add `[address, data]` to this. It does not exist in `view`. */
  var foliobenchPages: [string[], unknown][] | undefined;
}

const MOST_KEPT = 200;
const requested = new Map<string, Promise<unknown>>();
const provided = new Map<string, unknown>();

export const isLive = globalThis.foliobenchPages === undefined;

/** Asks the server of `view`; with a `body`, to change something. */
export async function ask<T>(path: string, body?: object): Promise<T> {
  const sending = body && {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(path, sending).catch(() => undefined);
  if (!response || response.status === 403)
    throw new Error('The viewer has stopped. Run "foliobench view" again, and open the address it prints.');
  const result = await response.json();
  if (!response.ok) throw new Error(result.error);
  return result;
}

function runScript(src: string): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src, onload: resolve });
    script.onerror = () => reject(new Error(`The file ${src} is missing. Copy the report's whole folder.`));
    document.head.append(script);
  });
}

function lookUp(address: string[]): unknown {
  for (const [at, data] of globalThis.foliobenchPages?.splice(0) ?? [])
    provided.set(JSON.stringify(at), data);
  return provided.get(JSON.stringify(address));
}

/** A report lists its files: a board's items and comparisons in lists of their own, read on demand. */
async function fromReport(address: string[]): Promise<unknown> {
  if (lookUp(address) === undefined) {
    const list = ["item", "compare"].includes(address[0] ?? "")
      ? await fromReport(["files", ...address.slice(0, 2)])
      : lookUp(["files"]);
    const file = (list as Record<string, string> | undefined)?.[JSON.stringify(address)];
    if (file === undefined)
      throw new Error('This report does not include that. "foliobench view" has it all.');
    await runScript(file);
  }
  return lookUp(address);
}

export const isPartial = (page: unknown): boolean => Object.hasOwn(page as object, "isPartial");

export function load<K extends keyof Pages>(address: Address<K>): Promise<PageOf<K>> {
  const key = JSON.stringify(address);
  let page = requested.get(key);
  if (!page) {
    if (requested.size > MOST_KEPT) requested.clear();
    page = isLive ? ask(`page?${new URLSearchParams({ address: key })}`) : fromReport(address as string[]);
    requested.set(key, page);
    const forget = (): unknown => requested.delete(key);
    page.then((data) => isPartial(data) && forget(), forget);
  }
  return page as Promise<PageOf<K>>;
}

export const changes = new EventTarget();

/** Has every page that is on screen load again. */
export function reload(): void {
  requested.clear();
  changes.dispatchEvent(new Event("change"));
}

/** Resolves once nothing is being loaded. */
export function settled(): Promise<unknown> {
  return Promise.allSettled(requested.values());
}
