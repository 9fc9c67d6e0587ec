export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A field that the object has itself, so that a key such as `constructor` finds nothing. */
export function ownField(object: Readonly<JsonObject>, key: string): unknown {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

/** Nothing, if the text is not a JSON object. */
export function parseJsonObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

const LARGEST_SMALL_FILE_BYTES = 2 ** 20;

/** For a lock or a tags file, which a damaged copy may have replaced with anything. */
export function parseSmallObject(bytes: Buffer): JsonObject | undefined {
  return bytes.length <= LARGEST_SMALL_FILE_BYTES ? parseJsonObject(bytes.toString()) : undefined;
}

function enclose(open: string, items: readonly string[], close: string, indent: string): string {
  if (items.length === 0 || indent === "") return open + items.join(",") + close;
  const body = items.join(",\n").replaceAll("\n", `\n${indent}`);
  return `${open}\n${indent}${body}\n${close}`;
}

export interface JsonStyle {
  readonly indent?: string;
  readonly sortKeys?: boolean;
}

function compareAsUtf8([left]: [string, unknown], [right]: [string, unknown]): number {
  return Buffer.compare(Buffer.from(left), Buffer.from(right));
}

/** Like `JSON.stringify`, but a 64-bit integer keeps all its digits. */
export function stringifyExact(value: unknown, style: JsonStyle = {}): string {
  const { indent = "", sortKeys = false } = style;
  if (typeof value === "bigint") return value.toString();
  if (Array.isArray(value)) {
    const items = value.map((item) => stringifyExact(item, style));
    return enclose("[", items, "]", indent);
  }
  if (!isObject(value)) return JSON.stringify(value ?? null);
  const colon = indent === "" ? ":" : ": ";
  const entries = Object.entries(value).filter(([, field]) => field !== undefined);
  if (sortKeys) entries.sort(compareAsUtf8);
  const fields = entries.map(([key, field]) => JSON.stringify(key) + colon + stringifyExact(field, style));
  return enclose("{", fields, "}", indent);
}

/** Writes the characters that match as `\uXXXX`. They must all be inside strings. */
export function escapeInJson(json: string, characters: RegExp): string {
  return json.replace(characters, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
