// One HTTP/2 connection without TLS, on which each stream carries one whole message in each direction.
// Node's own `http2` makes a duplex stream of each call, which costs more than the engine's work on a resource.
// See docs/performance.md.
import type { Socket } from "node:net";
import { CLIENT_PREFACE, contentOf, Flag, FrameReader, FrameType, NO_BYTES, ProtocolError } from "./frames.js";
import { readUInt31, Setting, type Frame } from "./frames.js";
import { HeaderDecoder, type Headers } from "./hpack.js";
import { Sender, type OutgoingMessage } from "./sender.js";

export interface IncomingMessage {
  /** With the trailers. */
  readonly headers: Headers;
  readonly body: Buffer;
}

export interface SessionListener {
  /** The peer has sent the headers of a message. */
  onStart?(streamId: number, headers: Headers): void;
  onMessage(streamId: number, message: IncomingMessage): void;
  /** The peer has given up on the stream, with an error code of HTTP/2. */
  onReset?(streamId: number, code: number): void;
  /** How many streams the peer lets us have open. */
  onStreamLimit?(limit: number): void;
  /** The peer has not acted, and will not, on streams after this one. */
  onGoAway?(lastStreamId: number): void;
  onClose(error: Error | undefined): void;
}

interface Arrival {
  readonly headers: Headers;
  readonly chunks: Buffer[];
  size: number;
}

/** More than the largest message, so a stream's window never needs renewing. */
const RECEIVE_WINDOW = 2 ** 29;
const LARGEST_HEADER_BLOCK = 16 * 1024 * 1024;
const SETTING_BYTES = 6;
const NO_ERROR = 0;
const CANCEL = 8;

function words(...values: readonly number[]): Buffer {
  const bytes = Buffer.alloc(values.length * 4);
  values.forEach((value, index) => bytes.writeUInt32BE(value, index * 4));
  return bytes;
}

function setting(id: number, value: number): Buffer {
  return Buffer.concat([Buffer.of(0, id), words(value)]);
}

export class Session {
  private readonly sender: Sender;
  private readonly reader: FrameReader;
  private readonly decoder = new HeaderDecoder();
  private readonly arrivals = new Map<number, Arrival>();
  /** A headers frame that waits for its continuations. */
  private unfinished: Frame | undefined;
  private streamLimit = Infinity;
  private lastPeerStream = 0;
  private unacknowledgedBytes = 0;
  private isEnding = false;

  constructor(
    readonly socket: Socket,
    private readonly role: "client" | "server",
    private readonly listener: SessionListener,
  ) {
    this.sender = new Sender(socket);
    this.reader = new FrameReader(role === "server" ? CLIENT_PREFACE : NO_BYTES);
    if (role === "client") this.sender.write(CLIENT_PREFACE);
    const settings = [setting(Setting.enablePush, 0), setting(Setting.initialWindowSize, RECEIVE_WINDOW)];
    this.sender.frame(FrameType.settings, 0, 0, Buffer.concat(settings));
    this.sender.frame(FrameType.windowUpdate, 0, 0, words(RECEIVE_WINDOW));

    let failure: Error | undefined;
    socket.on("data", (chunk: Buffer) => this.receive(chunk));
    socket.on("error", (error) => (failure = error));
    socket.on("close", () => listener.onClose(failure));
  }

  /** For a client. Ids are odd, and each is larger than the last. */
  request(streamId: number, message: OutgoingMessage): void {
    this.sender.open(streamId);
    this.sender.message(streamId, message);
  }

  /** For a server. Does nothing if the client has given up. */
  respond(streamId: number, message: OutgoingMessage): void {
    this.arrivals.delete(streamId);
    this.sender.message(streamId, message);
  }

  /** Closes the connection once all that was given to it is sent. */
  end(): void {
    this.isEnding = true;
    if (this.sender.isBusy || !this.socket.writable) return;
    this.sender.frame(FrameType.goAway, 0, 0, words(this.lastPeerStream, NO_ERROR));
    this.sender.flush();
    this.socket.end();
  }

  private receive(chunk: Buffer): void {
    try {
      for (const frame of this.reader.read(chunk)) this.handle(frame);
    } catch (error) {
      this.socket.destroy(error as Error);
    }
    if (this.isEnding) this.end();
  }

  private handle(frame: Frame): void {
    const { type, flags, streamId, payload } = frame;
    if (this.unfinished) return this.continueHeaders(this.unfinished, frame);
    switch (type) {
      case FrameType.data:
        return this.data(frame);
      case FrameType.headers:
        return this.headers({ type, flags, streamId, payload: contentOf(frame) });
      case FrameType.windowUpdate:
        return this.sender.grant(streamId, readUInt31(payload, 0));
      case FrameType.reset:
        this.arrivals.delete(streamId);
        this.sender.forget(streamId);
        return this.listener.onReset?.(streamId, payload.readUInt32BE(0));
      case FrameType.settings:
        return flags & Flag.ack ? undefined : this.settings(payload);
      case FrameType.ping:
        return flags & Flag.ack ? undefined : this.sender.frame(FrameType.ping, Flag.ack, 0, payload);
      case FrameType.goAway:
        return this.listener.onGoAway?.(readUInt31(payload, 0));
      case FrameType.continuation:
        throw new ProtocolError("A continuation frame follows no headers.");
      default:
        // Priorities mean nothing here, and the standard says to skip unknown frames.
        return undefined;
    }
  }

  private settings(payload: Buffer): void {
    this.sender.frame(FrameType.settings, Flag.ack, 0);
    for (let offset = 0; offset < payload.length; offset += SETTING_BYTES) {
      const id = payload.readUInt16BE(offset);
      const value = payload.readUInt32BE(offset + 2);
      if (id === Setting.initialWindowSize) this.sender.setInitialStreamWindow(value);
      else if (id === Setting.maxConcurrentStreams) this.streamLimit = value;
    }
    this.listener.onStreamLimit?.(this.streamLimit);
  }

  private continueHeaders(first: Frame, next: Frame): void {
    if (next.type !== FrameType.continuation || next.streamId !== first.streamId) {
      throw new ProtocolError("A header block was interrupted.");
    }
    if (first.payload.length > LARGEST_HEADER_BLOCK) throw new ProtocolError("A header block is too large.");
    this.unfinished = undefined;
    const flags = first.flags | (next.flags & Flag.endHeaders);
    this.headers({ ...first, flags, payload: Buffer.concat([first.payload, next.payload]) });
  }

  private headers(frame: Frame): void {
    const { flags, streamId, payload } = frame;
    if (!(flags & Flag.endHeaders)) {
      this.unfinished = frame;
      return;
    }
    const arrival = this.arrivals.get(streamId) ?? { headers: new Map(), chunks: [], size: 0 };
    this.decoder.decodeInto(arrival.headers, payload);
    const opensStream = this.role === "server" && streamId > this.lastPeerStream;
    if (opensStream || this.role === "client") this.arrivals.set(streamId, arrival);
    if (opensStream) {
      this.lastPeerStream = streamId;
      this.sender.open(streamId);
      this.listener.onStart?.(streamId, arrival.headers);
    }
    if (flags & Flag.endStream) this.deliver(streamId);
  }

  private data(frame: Frame): void {
    this.unacknowledgedBytes += frame.payload.length;
    if (this.unacknowledgedBytes > RECEIVE_WINDOW / 2) {
      this.sender.frame(FrameType.windowUpdate, 0, 0, words(this.unacknowledgedBytes));
      this.unacknowledgedBytes = 0;
    }
    const arrival = this.arrivals.get(frame.streamId);
    if (!arrival) return;
    arrival.chunks.push(contentOf(frame));
    arrival.size += frame.payload.length;
    if (arrival.size >= RECEIVE_WINDOW) throw new ProtocolError(`A message is larger than ${RECEIVE_WINDOW} bytes.`);
    if (frame.flags & Flag.endStream) this.deliver(frame.streamId);
  }

  private deliver(streamId: number): void {
    const arrival = this.arrivals.get(streamId);
    if (!arrival) return;
    this.arrivals.delete(streamId);
    // A server that answers before it has the whole request would otherwise keep the stream open.
    if (this.role === "client" && this.sender.forget(streamId)) {
      this.sender.frame(FrameType.reset, 0, streamId, words(CANCEL));
    }
    const { headers, chunks } = arrival;
    this.listener.onMessage(streamId, { headers, body: chunks.length === 1 ? chunks[0]! : Buffer.concat(chunks) });
  }
}
