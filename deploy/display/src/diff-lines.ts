import type { Style } from "./style.js";

/** One line of a diff, with its text already safe to print. */
export interface DiffLine {
  readonly sign: " " | "+" | "-" | "~";
  readonly depth: number;
  readonly text: string;
}

export const SIGN_COLOURS = { "+": "green", "-": "red", "~": "yellow" } as const;

/** The first `most` lines, and a note if there were more. */
export function* atMost(lines: Iterable<DiffLine>, most: number, depth: number): Generator<DiffLine> {
  let count = 0;
  for (const line of lines) {
    if (count++ >= most) return yield { sign: " ", depth, text: "… (--show-full-output shows the rest)" };
    yield line;
  }
}

export function paintDiffLine({ sign, depth, text }: DiffLine, style: Style): string {
  const line = `${"    ".repeat(depth)}${sign} ${text}`;
  return sign === " " ? line : style[SIGN_COLOURS[sign]](line);
}
