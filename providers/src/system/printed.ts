import { isUtf8 } from "node:buffer";
import type { Readable } from "node:stream";

const MOST_MB = 64;
const MOST_BYTES = MOST_MB * 1024 * 1024;
const KEPT_END_BYTES = 1024 * 1024;

/** What a command prints on one stream. */
export class PrintedStream {
  readonly #name: string;
  readonly #stream: Readable;
  readonly #chunks: Buffer[] = [];
  /** Of what came after the limit, for a failure's cause. */
  #end = Buffer.alloc(0);
  #size = 0;

  constructor(name: string, stream: Readable) {
    this.#name = name;
    this.#stream = stream;
    stream.on("data", (chunk: Buffer) => {
      this.#size += chunk.length;
      if (this.#size <= MOST_BYTES) this.#chunks.push(chunk);
      else this.#end = Buffer.concat([this.#end, chunk]).subarray(-KEPT_END_BYTES);
    });
  }

  /** Why `text` is not exactly what the command printed. Ask when the command has ended. */
  flaw(): string | undefined {
    if (!this.#stream.readableEnded) {
      return `A process that it left in the background still holds its ${this.#name}. Redirect both outputs of that one, as in \`server >log 2>&1 &\`.`;
    }
    if (this.#size > MOST_BYTES) return `Its ${this.#name} is over ${MOST_MB} MB. Redirect it to a file.`;
    if (isUtf8(Buffer.concat(this.#chunks))) return undefined;
    return `Its ${this.#name} is not UTF-8 text. Redirect it to a file, or pipe it through base64.`;
  }

  text(): string {
    return Buffer.concat([...this.#chunks, this.#end]).toString();
  }
}
