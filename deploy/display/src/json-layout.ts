// Lays JSON text out by line. Parsing and printing it again would round long numbers and rewrite `1.0`.
import type * as Jsonc from "jsonc-parser";

export type KeyOrder = "written" | "sorted";

const INDENT = "  ";
/** Each level indents all the lines inside it, so deeper text would grow with the square of its length. */
const DEEPEST = 100;

function keyOf(property: Jsonc.Node): string {
  return String(property.children![0]!.value);
}

function printNode(node: Jsonc.Node, source: string, order: KeyOrder, depth: number): string {
  if (depth > DEEPEST) throw new RangeError("The text is nested too deeply.");
  const { type, children = [], offset, length } = node;
  if (type === "string") return JSON.stringify(node.value);
  if (type === "property") return children.map((part) => printNode(part, source, order, depth)).join(": ");
  if (type !== "object" && type !== "array") return source.slice(offset, offset + length);

  const [open, close] = type === "array" ? ["[", "]"] : ["{", "}"];
  if (children.length === 0) return open + close;
  const sorts = type === "object" && order === "sorted";
  const members = sorts ? children.toSorted((left, right) => (keyOf(left) < keyOf(right) ? -1 : 1)) : children;
  const lines = members.map((member) => INDENT.repeat(depth + 1) + printNode(member, source, order, depth + 1));
  return `${open}\n${lines.join(",\n")}\n${INDENT.repeat(depth)}${close}`;
}

/** Undefined unless the text is a JSON object or array. */
export function layOutJson(text: string, order: KeyOrder = "written"): string | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    // The tree's parser takes comments and mends mistakes, which would then be hidden.
    JSON.parse(text);
    const { parseTree } = require("jsonc-parser") as typeof Jsonc;
    return printNode(parseTree(text)!, text, order, 0);
  } catch {
    return undefined;
  }
}
