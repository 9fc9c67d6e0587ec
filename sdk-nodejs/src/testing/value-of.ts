import { output } from "../output/index.js";
import type { Input, Unwrap } from "../output/types.js";

/** The value of an Output, or of a structure of them. It rejects if one failed, and is `undefined` if one is unknown. */
export function valueOf<T>(value: Input<T>): Promise<Unwrap<T>> {
  return output(value).promise();
}
