// The writing half of a connection: frames, in as few system calls as possible and within the peer's windows.
import type { Socket } from "node:net";
import { Flag, frameHeader, FrameType, LARGEST_PAYLOAD, NO_BYTES } from "./frames.js";

/** A request or a response. The header blocks are already encoded. */
export interface OutgoingMessage {
  readonly head: Buffer;
  readonly body?: Buffer;
  readonly trailers?: Buffer;
}

interface Transfer {
  rest: Buffer;
  readonly trailers: Buffer | undefined;
}

const DEFAULT_WINDOW = 65_535;
/** Past this, the peer can start on what we have while we make more. */
const FLUSH_BYTES = 32 * 1024;

export class Sender {
  private pieces: Buffer[] = [];
  private pendingBytes = 0;
  private connectionWindow = DEFAULT_WINDOW;
  private initialStreamWindow = DEFAULT_WINDOW;
  /** For each open stream, what the peer has granted it beyond the initial window, less what was sent. */
  private readonly credit = new Map<number, number>();
  private readonly transfers = new Map<number, Transfer>();

  constructor(private readonly socket: Socket) {}

  /** Whether a body still waits for a window. */
  get isBusy(): boolean {
    return this.transfers.size > 0;
  }

  /** From here on the peer's grants to the stream count, even before we have anything to send on it. */
  open(streamId: number): void {
    this.credit.set(streamId, 0);
  }

  /** Sends nothing more on the stream. Returns whether that cuts a message short. */
  forget(streamId: number): boolean {
    this.credit.delete(streamId);
    return this.transfers.delete(streamId);
  }

  /** Ends our side of the stream. Does nothing if it is not open. */
  message(streamId: number, { head, body, trailers }: OutgoingMessage): void {
    if (!this.credit.has(streamId)) return;
    this.headers(streamId, head, body ? 0 : Flag.endStream);
    if (!body) return void this.forget(streamId);
    const transfer = { rest: body, trailers };
    this.transfers.set(streamId, transfer);
    this.advance(streamId, transfer);
  }

  grant(streamId: number, bytes: number): void {
    const credit = this.credit.get(streamId);
    if (streamId === 0) this.connectionWindow += bytes;
    else if (credit !== undefined) this.credit.set(streamId, credit + bytes);
    this.resume();
  }

  setInitialStreamWindow(bytes: number): void {
    this.initialStreamWindow = bytes;
    this.resume();
  }

  frame(type: number, flags: number, streamId: number, payload: Buffer = NO_BYTES): void {
    this.write(frameHeader({ type, flags, streamId, payload }));
    this.write(payload);
  }

  write(bytes: Buffer): void {
    if (this.pieces.length === 0) process.nextTick(this.flush);
    this.pieces.push(bytes);
    this.pendingBytes += bytes.length;
    if (this.pendingBytes >= FLUSH_BYTES) this.flush();
  }

  readonly flush = (): void => {
    if (this.pendingBytes > 0 && this.socket.writable) this.socket.write(Buffer.concat(this.pieces, this.pendingBytes));
    this.pieces = [];
    this.pendingBytes = 0;
  };

  private resume(): void {
    for (const [streamId, transfer] of this.transfers) {
      if (this.connectionWindow <= 0) return;
      this.advance(streamId, transfer);
    }
  }

  private advance(streamId: number, transfer: Transfer): void {
    while (transfer.rest.length > 0) {
      const { rest, trailers } = transfer;
      const credit = this.credit.get(streamId)!;
      const size = Math.min(rest.length, LARGEST_PAYLOAD, this.connectionWindow, this.initialStreamWindow + credit);
      if (size <= 0) return;
      this.connectionWindow -= size;
      this.credit.set(streamId, credit - size);
      const isLast = size === rest.length;
      this.frame(FrameType.data, isLast && !trailers ? Flag.endStream : 0, streamId, rest.subarray(0, size));
      transfer.rest = isLast ? NO_BYTES : rest.subarray(size);
    }
    if (transfer.trailers) this.headers(streamId, transfer.trailers, Flag.endStream);
    this.forget(streamId);
  }

  private headers(streamId: number, block: Buffer, flags: number): void {
    for (let start = 0; start < block.length; start += LARGEST_PAYLOAD) {
      const piece = block.subarray(start, start + LARGEST_PAYLOAD);
      const ending = start + piece.length === block.length ? Flag.endHeaders : 0;
      if (start === 0) this.frame(FrameType.headers, flags | ending, streamId, piece);
      else this.frame(FrameType.continuation, ending, streamId, piece);
    }
  }
}
