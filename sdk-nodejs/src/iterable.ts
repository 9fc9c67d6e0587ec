import { output } from "./output/index.js";
import type { Input, Output, OutputInstance } from "./output/types.js";

type Selector<T, V> = (t: T) => Input<[Input<string>, Input<V>]>;

function selectPairs<T, V>(items: Input<Input<T>[]>, selector: Selector<T, V>): OutputInstance<[string, V][]> {
  return output<any>(items).apply((values: T[]) => output<any>(values.map((value) => selector(value))));
}

/** An object of the key and value that `selector` gives for each item. */
export function toObject<T, V>(iter: Input<Input<T>[]>, selector: Selector<T, V>): Output<{ [key: string]: V }> {
  return selectPairs(iter, selector).apply((pairs) => Object.fromEntries(pairs));
}

/** An object of the values that `selector` gives, grouped by their keys. */
export function groupBy<T, V>(iter: Input<Input<T>[]>, selector: Selector<T, V>): Output<{ [key: string]: V[] }> {
  return selectPairs(iter, selector).apply((pairs) => {
    const groups = new Map<string, V[]>();
    for (const [key, value] of pairs) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key)!.push(value);
    }
    return Object.fromEntries(groups);
  });
}
