import { obtain } from "../../support/collections.ts";

/** Keeps what has been worked out from something that does not change. */
export class Memory {
  readonly #begun = new Map<string, Promise<unknown>>();
  readonly #finished = new Map<string, unknown>();

  /** Works `make` out once. A failure is not kept. */
  keep<T>(key: string[], make: () => Promise<T>): Promise<T> {
    const name = JSON.stringify(key);
    return obtain(this.#begun, name, () =>
      make().then(
        (made) => {
          this.#finished.set(name, made);
          return made;
        },
        (cause) => {
          this.#begun.delete(name);
          throw cause;
        },
      ),
    ) as Promise<T>;
  }

  /** What `keep` has finished under this key, if anything. */
  atHand<T>(key: string[]): T | undefined {
    return this.#finished.get(JSON.stringify(key)) as T | undefined;
  }
}
