import { withoutColour } from "./printable.js";

/** ASCII and the branches of a tree. */
const ALL_NARROW = /^[ -~\u2500-\u257f]*$/;
// oxlint-disable-next-line no-control-regex -- Colour codes take no room.
const COLOUR_OR_CHARACTER = /\x1b\[[\d;]*m|./gsu;
const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\uffe0-\uffe6]/;
const FIRST_WIDE_PLANE = 0x20000;

function characterWidth(character: string): number {
  if (/[\p{Mark}\p{Format}]/u.test(character)) return 0;
  const wide = WIDE.test(character) || /\p{Emoji_Presentation}/u.test(character);
  return wide || character.codePointAt(0)! >= FIRST_WIDE_PLANE ? 2 : 1;
}

/** The columns that a line takes on a terminal. */
export function displayWidth(line: string): number {
  const plain = withoutColour(line);
  if (ALL_NARROW.test(plain)) return plain.length;
  let width = 0;
  for (const character of plain) width += characterWidth(character);
  return width;
}

export function padToWidth(line: string, width: number): string {
  return line + " ".repeat(Math.max(0, width - displayWidth(line)));
}

/** Cuts a line to `width` columns, ending it with an ellipsis. Colour codes stay, so that each is still closed. */
export function cutToWidth(line: string, width: number): string {
  if (displayWidth(line) <= width) return line;
  let result = "";
  let room = width - 1;
  for (const [piece] of line.matchAll(COLOUR_OR_CHARACTER)) {
    if (piece.startsWith("\x1b")) {
      result += piece;
    } else if (room >= 0) {
      room -= characterWidth(piece);
      result += room >= 0 ? piece : "…";
    }
  }
  return result;
}
