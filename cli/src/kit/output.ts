import { fstatSync, writeSync } from "node:fs";
import type { Writable } from "node:stream";
import { waitForReader } from "@purlin/support/processes";

export type OutputStream = Writable & Partial<Pick<NodeJS.WriteStream, "isTTY" | "columns" | "rows">>;

/** Up to here a slow reader holds nothing up. Past it, waiting is better than running out of memory. */
const LARGEST_BACKLOG = 16 * 2 ** 20;
const DEFAULT_COLUMNS = 80;
const DEFAULT_ROWS = 24;
/** Fits in any pipe's buffer, so a slow reader does not hold up a direct write. */
const DIRECT_BYTES = 4096;

/** Standard output or error. A reader that goes away must not stop an update halfway, so writing never throws. */
export class Output {
  /** Lets a live display get out of the way of a message. */
  beforeWrite: (() => void) | undefined;
  /** A question waits for its answer, so nothing may be drawn over it. */
  isAsking = false;
  #failure: NodeJS.ErrnoException | undefined;
  #stream: OutputStream | undefined;
  #directRoom = DIRECT_BYTES;
  readonly #descriptor: number | undefined;

  /** Loading Node's streams is a good part of a short command's time, so little output goes straight to `descriptor`. */
  constructor(
    private readonly open: () => OutputStream,
    descriptor?: number,
  ) {
    // After a plain `fstat` of a pipe, Node's next `require` does not follow links, and misses what pnpm installed.
    const mayBeTerminal = descriptor === undefined || fstatSync(descriptor, { bigint: true }).isCharacterDevice();
    this.#descriptor = mayBeTerminal ? undefined : descriptor;
  }

  get stream(): OutputStream {
    return (this.#stream ??= this.open().on("error", (error) => (this.#failure ??= error)));
  }

  get isTerminal(): boolean {
    return this.#descriptor === undefined && this.stream.isTTY === true;
  }

  get columns(): number {
    return this.stream.columns || DEFAULT_COLUMNS;
  }

  get rows(): number {
    return this.stream.rows || DEFAULT_ROWS;
  }

  write(data: string | Uint8Array): void {
    this.beforeWrite?.();
    if (this.#failure) return;
    const rest = this.#writeDirectly(data);
    if (rest.length === 0) return;
    this.stream.write(rest);
    if (this.stream.writableLength > LARGEST_BACKLOG) waitForReader(this.stream);
  }

  /** Waits until a slow reader has it all. Gives the error that lost output, unless the reader just left. */
  async flush(): Promise<Error | undefined> {
    const stream = this.#stream;
    if (stream && !this.#failure) {
      const error = await new Promise<Error | null | undefined>((resolve) => stream.write("", resolve));
      this.#failure ??= stream.errored ?? error ?? undefined;
    }
    const readerLeft = ["EPIPE", "ECONNRESET"].includes(this.#failure?.code ?? "");
    return readerLeft ? undefined : this.#failure;
  }

  /** Gives what is left for the stream. */
  #writeDirectly(data: string | Uint8Array): string | Uint8Array {
    if (this.#descriptor === undefined || this.#stream || data.length > this.#directRoom) return data;
    const bytes = typeof data === "string" ? Buffer.from(data) : data;
    this.#directRoom -= bytes.length;
    try {
      return bytes.subarray(writeSync(this.#descriptor, bytes));
    } catch {
      // The stream waits for a full pipe, and reports any other fault.
      return bytes;
    }
  }
}
