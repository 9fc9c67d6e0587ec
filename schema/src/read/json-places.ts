// Finds where pointers are written in a valid JSON text.
import { LineIndex } from "@purlin/support";
import { visit, type JSONPath } from "jsonc-parser";
import { escapeKey, keysOf } from "../diagnostics.js";
import type { Position } from "./document.js";

function pointerOf(path: JSONPath): string {
  return path.map((step) => `/${escapeKey(String(step))}`).join("");
}

/** The pointer, and then each that holds it, up to the root. */
function withHolders(pointer: string): string[] {
  const keys = keysOf(pointer);
  return [...keys.map((_, index) => pointerOf(keys.slice(0, keys.length - index))), ""];
}

/** The offset of each wanted pointer's key, or of its value in a list. */
function offsetsOf(text: string, wanted: ReadonlySet<string>): Map<string, number> {
  const offsets = new Map<string, number>();
  const note = (path: JSONPath, offset: number): void => {
    if (wanted.has(pointerOf(path))) offsets.set(pointerOf(path), offset);
  };
  const onValue = (offset: number, path: JSONPath): boolean => {
    if (typeof path.at(-1) !== "string") note(path, offset);
    // False skips what is inside.
    return wanted.has(pointerOf(path));
  };
  visit(text, {
    onObjectBegin: (offset, _length, _line, _column, path) => onValue(offset, path()),
    onArrayBegin: (offset, _length, _line, _column, path) => onValue(offset, path()),
    // The library resumes after a skip only if it has these to call.
    onObjectEnd: () => {},
    onArrayEnd: () => {},
    onLiteralValue: (_value, offset, _length, _line, _column, path) => void onValue(offset, path()),
    onObjectProperty: (key, offset, _length, _line, _column, path) => note([...path(), key], offset),
  });
  return offsets;
}

/** A pointer to something that is missing gets the place of what should hold it. */
export function locateInJson(text: string, pointers: readonly string[]): Map<string, Position> {
  const offsets = offsetsOf(text, new Set(pointers.flatMap(withHolders)));
  const lines = new LineIndex(text);
  const positions = new Map<string, Position>();
  for (const pointer of pointers) {
    const nearest = withHolders(pointer).find((candidate) => offsets.has(candidate))!;
    positions.set(pointer, lines.positionAt(offsets.get(nearest)!));
  }
  return positions;
}
