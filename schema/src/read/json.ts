import { checkJson, findDeepNesting, isUserError, TOO_LARGE } from "@purlin/support";
import type * as Jsonc from "jsonc-parser";
import { escapeKey } from "../diagnostics.js";
import { MAX_DEPTH, tooDeep, unreadable, type SchemaDocument } from "./document.js";
import { locateInJson } from "./json-places.js";

const STRING_OR_COMMENT = /"[^"\\]*(?:\\.[^"\\]*)*"|\/\/[^\r\n]*|\/\*[^]*?\*\//g;

/** Loaded on demand, since generating from a valid schema never needs it. */
function jsonc(): typeof Jsonc {
  return require("jsonc-parser") as typeof Jsonc;
}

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
  jsonc().visit(text, {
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

/** Also gives the text with its comments blanked out. */
function parse(text: string, file: string): { value: unknown; bare: string } {
  try {
    return { value: JSON.parse(text), bare: text };
  } catch {
    // `JSON.parse` is many times faster, but does not say where.
    throwFirstFault(text, file);
    const bare = text.replace(STRING_OR_COMMENT, (found) => (found[0] === '"' ? found : found.replace(/[^\n]/g, " ")));
    return { value: JSON.parse(bare), bare };
  }
}

export function readJson(text: string, file: string): SchemaDocument {
  // Brackets in a comment can mislead this quick look, so the careful one has the last word.
  if (findDeepNesting(text, MAX_DEPTH) !== undefined) throwFirstFault(text, file);
  const { value, bare } = parse(text, file);
  return { file, value, locate: (pointers) => locateInJson(bare, pointers), duplicateKeys: () => duplicateKeys(text) };
}
