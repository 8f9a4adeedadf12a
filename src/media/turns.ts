/** Runs at most `most` tasks at a time, in the order in which they were given. */
export function inTurns(most: number): <T>(task: () => Promise<T>) => Promise<T> {
  const waiting = new Map<number, () => void>();
  let [given, finished] = [0, 0];
  return async (task) => {
    const ticket = given++;
    if (ticket >= finished + most) await new Promise<void>((start) => waiting.set(ticket, start));
    try {
      return await task();
    } finally {
      const next = most + finished++;
      waiting.get(next)?.();
      waiting.delete(next);
    }
  };
}
