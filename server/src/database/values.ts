/** Both databases limit the parameters of a statement. */
const ROWS_AT_ONCE = 256;

/** Sizes are powers of two, so that a few prepared statements serve every count. */
export function* batchesOf<Item>(items: readonly Item[]): Generator<Item[]> {
  let size = ROWS_AT_ONCE;
  for (let start = 0; start < items.length; start += size) {
    while (size > items.length - start) size /= 2;
    yield items.slice(start, start + size);
  }
}

/** PostgreSQL refuses a text with a NUL, and SQLite cuts it short. */
export function storable(text: string): string {
  return text.replaceAll("\0", "\uFFFD");
}

/** Sorts after every text that starts with `prefix`. */
export function endOfPrefix(prefix: string): string {
  return `${prefix}\u{10FFFF}`;
}
