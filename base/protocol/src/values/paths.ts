import { UserError } from "../error-codes.js";
import { getProperty, isList, isMap, isSecret, makeSecret, type PropertyValue } from "./types.js";

/** Map keys and list indexes. In patterns, the key `*` stands for any of either. */
export type PropertyPath = readonly (string | number)[];

const SEGMENT = /\.?(?:\["((?:\\"|[^"])*)"\]|\[(\d+|\*)\])|(?:^|\.|(?<=\]))([^.[]+)/y;

/** Reads a path such as `rules[0].ports[*]` or `tags["a.b"]`. */
export function parsePropertyPath(text: string): PropertyPath {
  const path: (string | number)[] = [];
  for (let offset = 0; offset < text.length; offset = SEGMENT.lastIndex) {
    SEGMENT.lastIndex = offset;
    const match = text.startsWith(".") ? null : SEGMENT.exec(text);
    if (!match) {
      throw new UserError(`The property path ${JSON.stringify(text)} is not valid at character ${offset + 1}.`, {
        code: "value/bad-path",
        fix: 'Write it like rules[0].port, or tags["a.b"] for a key with dots or brackets.',
      });
    }
    const [, quoted, index, name] = match;
    if (index !== undefined) path.push(index === "*" ? index : Number(index));
    else path.push(name ?? quoted!.replaceAll('\\"', '"'));
  }
  return path;
}

/** Providers do not always write paths well, so one that cannot be read is taken as a plain key. */
export function parseDiffPath(text: string): PropertyPath {
  try {
    return parsePropertyPath(text);
  } catch {
    return [text];
  }
}

export function formatPropertyPath(path: PropertyPath): string {
  const segments = path.map((key, position) => {
    if (typeof key === "number") return `[${key}]`;
    if (!/^[A-Za-z_][\w]*$/.test(key)) return `["${key.replaceAll('"', '\\"')}"]`;
    return position === 0 ? key : `.${key}`;
  });
  return segments.join("");
}

/** Whether `path` is `pattern` or lies inside it. */
export function pathContains(pattern: PropertyPath, path: PropertyPath): boolean {
  return pattern.length <= path.length && pattern.every((key, position) => key === "*" || key === path[position]);
}

/** Among a diff's `stables`, from the Terraform bridge: the pattern after this prefix leads to a set. */
export const SET_PATH_PREFIX = "__set:";

/** What lies inside a secret comes back secret. */
export function getAtPath(root: PropertyValue, path: PropertyPath): PropertyValue | undefined {
  let value: PropertyValue | undefined = root;
  let secret = false;
  for (const key of path) {
    while (isSecret(value)) [value, secret] = [value.value, true];
    if (typeof key === "number") value = isList(value) ? value[key] : undefined;
    else value = isMap(value) ? getProperty(value, key) : undefined;
  }
  return secret && value !== undefined ? makeSecret(value) : value;
}
