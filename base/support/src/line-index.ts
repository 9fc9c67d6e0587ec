export interface Position {
  /** Counted from 1. */
  readonly line: number;
  /** Counted from 1. */
  readonly column: number;
}

/** Finds the lines of many offsets into one text, without a pass over the text for each. */
export class LineIndex {
  readonly #starts = [0];

  constructor(text: string) {
    const lineBreak = /\r\n?|\n/g;
    while (lineBreak.test(text)) this.#starts.push(lineBreak.lastIndex);
  }

  positionAt(offset: number): Position {
    let [low, high] = [0, this.#starts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.#starts[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - this.#starts[low]! + 1 };
  }

  lineStart(offset: number): number {
    return offset - this.positionAt(offset).column + 1;
  }

  /** Nothing for an offset in the last line. */
  nextLineStart(offset: number): number | undefined {
    return this.#starts[this.positionAt(offset).line];
  }
}

export function positionAt(text: string, offset: number): Position {
  return new LineIndex(text.slice(0, offset)).positionAt(offset);
}
