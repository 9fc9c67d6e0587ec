import { isObject, ownField } from "@purlin/support";

/** Keys of maps and indexes of lists, from the top of a file. */
export type ValuePath = readonly (string | number)[];

export function valueAt(root: unknown, path: ValuePath): unknown {
  let value = root;
  for (const step of path) {
    if (typeof step === "number") value = Array.isArray(value) ? value[step] : undefined;
    else value = isObject(value) ? ownField(value, step) : undefined;
  }
  return value;
}

export function formatValuePath(path: ValuePath): string {
  const steps = path.map((step, index) => {
    if (typeof step === "number" || !/^[\w:-]+$/.test(step)) return `[${JSON.stringify(step)}]`;
    return index === 0 ? step : `.${step}`;
  });
  return steps.join("");
}
