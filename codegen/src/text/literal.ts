import type { Syntax } from "./syntax.js";

const LINE_WIDTH = 120;
/** Allows for the code before and after a literal on its line. */
const SURROUNDING_WIDTH = 20;

function entriesOf(value: object, syntax: Syntax, indentation: string): string[] {
  if (Array.isArray(value)) return value.map((item) => literalText(item, syntax, indentation));
  const entries: string[] = [];
  for (const key in value) {
    const item = (value as Record<string, unknown>)[key];
    if (item !== undefined) entries.push(`${syntax.key(key)}: ${literalText(item, syntax, indentation)}`);
  }
  return entries;
}

/** Plain data as source. What does not fit on a line gets one for each entry. */
export function literalText(value: unknown, syntax: Syntax, indentation: string): string {
  if (typeof value !== "object" || value === null) return syntax.scalar(value);
  const inner = indentation + syntax.indent;
  const entries = entriesOf(value, syntax, inner);
  const isList = Array.isArray(value);
  if (entries.length === 0) return isList ? "[]" : "{}";
  const width = entries.reduce((sum, entry) => sum + entry.length + 2, indentation.length + SURROUNDING_WIDTH);
  if (width <= LINE_WIDTH) return isList ? `[${entries.join(", ")}]` : `{ ${entries.join(", ")} }`;
  const body = `\n${inner}${entries.join(`,\n${inner}`)},\n${indentation}`;
  return isList ? `[${body}]` : `{${body}}`;
}
