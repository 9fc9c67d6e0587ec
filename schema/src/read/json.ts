import type * as Jsonc from "jsonc-parser";
import { escapeKey } from "../diagnostics.js";
import { isTooDeep, MAX_DEPTH, tooDeep, unreadable, type SchemaDocument } from "./document.js";
import { locateInJson } from "./json-places.js";

const STRING_OR_COMMENT = /"[^"\\]*(?:\\.[^"\\]*)*"|\/\/[^\r\n]*|\/\*[^]*?\*\//g;

/** Loaded on demand, since generating from a valid schema never needs it. */
function jsonc(): typeof Jsonc {
  return require("jsonc-parser") as typeof Jsonc;
}

/** "CommaExpected" becomes "comma expected". */
function inWords(errorName: string): string {
  return errorName.replace(/(?<=.)[A-Z]/g, " $&").toLowerCase();
}

/** `JSON.parse` is many times faster but does not say where, so this runs only after it has refused a text. */
function throwFirstFault(text: string, file: string): void {
  let depth = 0;
  const enter = (_offset: number, _length: number, line: number, column: number): void => {
    if (++depth > MAX_DEPTH) throw tooDeep(file, { line: line + 1, column: column + 1 });
  };
  const leave = (): void => void depth--;
  jsonc().visit(text, {
    onObjectBegin: enter,
    onArrayBegin: enter,
    onObjectEnd: leave,
    onArrayEnd: leave,
    onError(error, _offset, _length, line, column) {
      throw unreadable(file, {
        message: `The file is not valid JSON: ${inWords(jsonc().printParseErrorCode(error))}.`,
        fix: "Look for a missing or extra comma, quote or bracket here or just before.",
        position: { line: line + 1, column: column + 1 },
      });
    },
  });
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
    throwFirstFault(text, file);
    const bare = text.replace(STRING_OR_COMMENT, (found) => (found[0] === '"' ? found : found.replace(/[^\n]/g, " ")));
    return { value: JSON.parse(bare), bare };
  }
}

export function readJson(text: string, file: string): SchemaDocument {
  const { value, bare } = parse(text, file);
  if (isTooDeep(value)) {
    throwFirstFault(text, file);
    throw tooDeep(file);
  }
  return { file, value, locate: (pointers) => locateInJson(bare, pointers), duplicateKeys: () => duplicateKeys(text) };
}
