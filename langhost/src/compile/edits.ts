// Edits at the positions of a parsed file. Every line keeps its number, so a source map stays true.

export interface Range {
  readonly start: number;
  readonly end: number;
}

export class Edits {
  private readonly edits: (Range & { readonly text: string })[] = [];

  constructor(readonly code: string) {}

  /** What follows keeps its column too, if the text fits. */
  overwrite({ start, end }: Range, text: string): void {
    const blank = this.code.slice(start, end).replace(/./g, " ");
    const room = /^ */.exec(blank)![0].length;
    this.edits.push({ start, end, text: text.padEnd(room) + blank.slice(room) });
  }

  insert(position: number, text: string): void {
    this.edits.push({ start: position, end: position, text });
  }

  apply(): string {
    const ordered = this.edits.toSorted((left, right) => left.start - right.start || left.end - right.end);
    let done = 0;
    const parts: string[] = [];
    for (const { start, end, text } of ordered) {
      // A comment may lie within a statement that has gone.
      if (start < done) continue;
      parts.push(this.code.slice(done, start), text);
      done = end;
    }
    return parts.join("") + this.code.slice(done);
  }
}
