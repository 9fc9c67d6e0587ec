// The libraries take longer to load than a short command to run, so they load when a line first needs them.
import type * as Truncate from "cli-truncate";
import type * as Measure from "string-width";
import { withoutColour } from "./printable.js";

/** ASCII and the branches of a tree. */
const ALL_NARROW = /^[ -~\u2500-\u257f]*$/;

/** The columns that a line takes on a terminal. */
export function displayWidth(line: string): number {
  const plain = withoutColour(line);
  return ALL_NARROW.test(plain) ? plain.length : (require("string-width") as typeof Measure).default(plain);
}

export function padToWidth(line: string, width: number): string {
  return line + " ".repeat(Math.max(0, width - displayWidth(line)));
}

/** Cuts a line to `width` columns, ending it with an ellipsis. Each colour is still closed. */
export function cutToWidth(line: string, width: number): string {
  return displayWidth(line) <= width ? line : (require("cli-truncate") as typeof Truncate).default(line, width);
}
