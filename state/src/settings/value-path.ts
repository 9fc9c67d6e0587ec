import { isObject, ownField } from "../json.js";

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

/** A copy with `value` at the path, making maps and lists on the way. `undefined` removes what is there. */
export function withValueAt(root: unknown, path: ValuePath, value: unknown): unknown {
  const [step, ...rest] = path;
  if (step === undefined) return value;
  const child = withValueAt(valueAt(root, [step]), rest, value);
  if (typeof step === "number") {
    const list: unknown[] = Array.isArray(root) ? root : [];
    return child === undefined ? list.toSpliced(step, 1) : list.toSpliced(step, 1, child);
  }
  const map = { ...(isObject(root) ? root : {}), [step]: child };
  if (child === undefined) delete map[step];
  return map;
}

export function formatValuePath(path: ValuePath): string {
  const steps = path.map((step, index) => {
    if (typeof step === "number" || !/^[\w:-]+$/.test(step)) return `[${JSON.stringify(step)}]`;
    return index === 0 ? step : `.${step}`;
  });
  return steps.join("");
}
