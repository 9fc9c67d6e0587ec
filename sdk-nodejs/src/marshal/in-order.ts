type Make<T> = (index: number) => T | Promise<T>;
type Take<T> = (result: T, index: number) => unknown;

/** Makes and takes `count` results, one after another. Most values are plain, so it is async only once one is. */
export function inOrder<T>(count: number, make: Make<T>, take: Take<T>): Promise<void> | undefined {
  for (let index = 0; index < count; index++) {
    const result = make(index);
    if (result instanceof Promise) return finish(result, index, count, make, take);
    take(result, index);
  }
  return undefined;
}

async function finish<T>(first: Promise<T>, start: number, count: number, make: Make<T>, take: Take<T>): Promise<void> {
  take(await first, start);
  for (let index = start + 1; index < count; index++) {
    const result = make(index);
    take(result instanceof Promise ? await result : result, index);
  }
}
