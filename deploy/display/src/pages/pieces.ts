// The terminal's coloured text, as pieces that a page can style.
import { createStyle, type Colour, type Style } from "../style.js";

export interface Piece {
  readonly text: string;
  /** The names of its colours, with spaces between. */
  readonly colours: string;
}

/** Every control character in users' text is escaped before it is painted, so none can pass for this. */
const MARK = "\x1b";
const END = "end";

function painter(colour: Colour): Style[Colour] {
  const paintLine = (line: string): string => line && [MARK, colour, MARK, line, MARK, END, MARK].join("");
  return (text) => text.split("\n").map(paintLine).join("\n");
}

const COLOURS = Object.keys(createStyle(false)) as Colour[];

export const MARKING_STYLE = Object.fromEntries(COLOURS.map((name) => [name, painter(name)])) as Record<
  Colour,
  Style[Colour]
>;

/** `line` was painted with `MARKING_STYLE`. */
export function piecesOf(line: string): Piece[] {
  const open: string[] = [];
  const pieces: Piece[] = [];
  for (const [index, part] of line.split(MARK).entries()) {
    const isText = index % 2 === 0;
    if (isText && part) pieces.push({ text: part, colours: open.join(" ") });
    if (isText) continue;
    if (part === END) open.pop();
    else open.push(part);
  }
  return pieces;
}
