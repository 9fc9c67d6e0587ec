// A package is made whole before any of it is written, and can be ten times the size of its schema.
import { constants, deflateRawSync, inflateRawSync } from "node:zlib";

const PLAIN_CHARACTERS = 32_000_000;

export interface KeptText {
  readonly content: string;
}

/** Keeps the texts of one package. Once they are many, it packs each, and unpacks it for every read. */
export class TextKeeper {
  constructor(private plainLeft: number = PLAIN_CHARACTERS) {}

  keep(text: string): KeptText {
    this.plainLeft -= text.length;
    return this.plainLeft >= 0 ? { content: text } : packed(deflateRawSync(text, { level: constants.Z_BEST_SPEED }));
  }
}

function packed(bytes: Buffer): KeptText {
  return {
    get content(): string {
      return inflateRawSync(bytes).toString();
    },
  };
}
