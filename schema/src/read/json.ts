import { checkJson, findDeepNesting, isUserError, MEGABYTE, TOO_LARGE } from "@purlin/support";
import { visit } from "jsonc-parser";
import { escapeKey } from "../diagnostics.js";
import { MAX_DEPTH, tooDeep, unreadable, type SchemaDocument } from "./document.js";
import { locateInJson } from "./json-places.js";

const STRING_OR_COMMENT = /"[^"\\]*(?:\\.[^"\\]*)*"|\/\/[^\r\n]*|\/\*[^]*?\*\//g;

function throwFirstFault(text: string, file: string): void {
  try {
    checkJson(text, { file, code: "schema/syntax", depth: MAX_DEPTH });
  } catch (error) {
    if (!isUserError(error)) throw error;
    const position = { line: error.at!.line!, column: error.at!.column! };
    if (error.code === TOO_LARGE) throw tooDeep(file, position);
    throw unreadable(file, { message: error.problem, fix: error.fix!, position });
  }
}

function duplicateKeys(text: string): string[] {
  const duplicates: string[] = [];
  const open: Set<string>[] = [];
  visit(text, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(key, _offset, _length, _line, _column, parents) {
      const seen = open.at(-1)!;
      if (seen.has(key)) duplicates.push([...parents(), key].map((step) => `/${escapeKey(String(step))}`).join(""));
      seen.add(key);
    },
  });
  return duplicates;
}

function parse(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // `JSON.parse` is many times faster, but reads no comments and does not say where a fault is.
    throwFirstFault(text, file);
    return JSON.parse(text.replace(STRING_OR_COMMENT, (found) => (found[0] === '"' ? found : " ")));
  }
}

export function readJson(text: string, file: string): SchemaDocument {
  // Brackets in a comment can mislead this quick look, so the careful one has the last word.
  if (findDeepNesting(text, MAX_DEPTH) !== undefined) throwFirstFault(text, file);
  const value = parse(text, file);
  return {
    file,
    value,
    isLarge: text.length > MEGABYTE,
    locate: (pointers) => locateInJson(text, pointers),
    duplicateKeys: () => duplicateKeys(text),
  };
}
