// JSON text, such as an access policy, as an object that a person can read and edit.
import { isObject, parseJsonObject } from "@purlin/support";
import type { TextPart } from "../../program.js";
import { joinedCode } from "./source-code.js";
import type { ValueScope } from "./value-code.js";

/** Stands for a reference while the text is parsed. The characters are for private use. */
const HOLE = /\uE000(\d+)\uE000/;

function holeAt(index: number): string {
  return `\uE000${index}\uE000`;
}

function hasHoleInKey(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return Object.entries(value).some(([key, member]) => HOLE.test(key) || hasHoleInKey(member));
}

function memberCode(value: unknown, parts: readonly TextPart[], scope: ValueScope): string {
  const { file } = scope;
  if (Array.isArray(value)) return `[${value.map((item) => memberCode(item, parts, scope)).join(", ")}]`;
  if (isObject(value)) {
    const lines = Object.entries(value).map(([key, item]) => `\n${file.key(key)}: ${memberCode(item, parts, scope)},`);
    return `{${lines.join("")}}`;
  }
  if (typeof value !== "string" || !HOLE.test(value)) return file.literal(value);
  // A split gives the captured numbers at the odd places.
  const pieces = value.split(HOLE).map((piece, index) => (index % 2 === 0 ? piece : parts[Number(piece)]!));
  const filled = pieces.filter((piece) => piece !== "");
  return joinedCode(filled, scope);
}

/** Undefined unless the parts join to a JSON object that the code gives back to the letter. */
export function jsonCode(parts: readonly TextPart[], scope: ValueScope): string | undefined {
  const isUsable = (part: TextPart): boolean => {
    return typeof part === "string" ? !part.includes("\uE000") : part.fitsInJson === true;
  };
  if (!parts.every(isUsable)) return undefined;
  const text = parts.map((part, index) => (typeof part === "string" ? part : holeAt(index))).join("");
  const json = text.startsWith('{"') ? parseJsonObject(text) : undefined;
  if (!json || hasHoleInKey(json) || JSON.stringify(json) !== text) return undefined;
  const stringify = HOLE.test(text) ? `${scope.runtime()}.jsonStringify` : "JSON.stringify";
  return `${stringify}(${memberCode(json, parts, scope)})`;
}
