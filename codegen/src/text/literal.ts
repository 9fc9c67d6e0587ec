import { propertyKey, stringLiteral } from "./names.js";

const LINE_WIDTH = 120;

function entriesOf(value: object, indent: string): string[] {
  if (Array.isArray(value)) return value.map((item) => literal(item, indent));
  const entries: string[] = [];
  for (const key in value) {
    const item = (value as Record<string, unknown>)[key];
    if (item !== undefined) entries.push(`${propertyKey(key)}: ${literal(item, indent)}`);
  }
  return entries;
}

/** Plain data as JavaScript source. What does not fit on a line gets one for each entry. */
export function literal(value: unknown, indent = ""): string {
  if (typeof value === "string") return stringLiteral(value);
  if (typeof value !== "object" || value === null) return String(value);
  const inner = `${indent}  `;
  const entries = entriesOf(value, inner);
  const isList = Array.isArray(value);
  if (entries.length === 0) return isList ? "[]" : "{}";
  const width = entries.reduce((sum, entry) => sum + entry.length + 2, indent.length + 20);
  if (width <= LINE_WIDTH) return isList ? `[${entries.join(", ")}]` : `{ ${entries.join(", ")} }`;
  const body = `\n${inner}${entries.join(`,\n${inner}`)},\n${indent}`;
  return isList ? `[${body}]` : `{${body}}`;
}
