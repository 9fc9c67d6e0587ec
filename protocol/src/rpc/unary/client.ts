import { connect, type Socket } from "node:net";
import type { OutgoingMessage } from "../../http2/sender.js";
import { Session, type IncomingMessage, type SessionListener } from "../../http2/session.js";
import { ConnectionError, RpcCode, RpcError } from "../errors.js";
import { readResponse, requestHead, withPrefix } from "./messages.js";

interface Call {
  readonly request: OutgoingMessage;
  resolve(response: IncomingMessage): void;
  reject(error: RpcError): void;
}

const UNIX = "unix:";
const LAST_STREAM_ID = 2 ** 31 - 1;

function openSocket(address: string): Socket {
  if (address.startsWith(UNIX)) return connect(address.slice(UNIX.length).replace(/^\/\//, ""));
  const [, host = "", port] = /^\[?(.*?)\]?:(\d+)$/.exec(address) ?? [];
  if (!port) throw new RpcError(RpcCode.unavailable, `"${address}" is not an address. Write it as HOST:PORT.`);
  return connect({ host, port: Number(port), noDelay: true });
}

/** One connection and its calls. It keeps the process alive only while it has some. */
class Link implements SessionListener {
  private readonly session: Session;
  private readonly inFlight = new Map<number, Call>();
  private readonly waiting: Call[] = [];
  /** One until the server has said, since it refuses streams past its limit. */
  private streamLimit = 1;
  private nextStreamId = 1;
  private isRetired = false;

  constructor(private readonly address: string) {
    this.session = new Session(openSocket(address), "client", this);
  }

  get takesCalls(): boolean {
    return !this.isRetired && this.nextStreamId + 2 * this.waiting.length < LAST_STREAM_ID;
  }

  exchange(request: OutgoingMessage): Promise<IncomingMessage> {
    return new Promise((resolve, reject) => {
      if (this.isIdle) this.session.socket.ref();
      this.waiting.push({ request, resolve, reject });
      this.proceed();
    });
  }

  /** Closes the connection once its calls are answered. */
  retire(): void {
    this.isRetired = true;
    this.proceed();
  }

  onMessage(streamId: number, response: IncomingMessage): void {
    this.take(streamId)?.resolve(response);
  }

  onReset(streamId: number, code: number): void {
    this.take(streamId)?.reject(new ConnectionError(`${this.address} dropped the call, with HTTP/2 error ${code}.`));
  }

  onStreamLimit(limit: number): void {
    this.streamLimit = limit;
    this.proceed();
  }

  onGoAway(lastStreamId: number): void {
    const error = new ConnectionError(`${this.address} is shutting down.`);
    for (const call of this.waiting.splice(0)) call.reject(error);
    for (const streamId of this.inFlight.keys()) {
      if (streamId > lastStreamId) this.take(streamId)?.reject(error);
    }
    this.retire();
  }

  onClose(cause: Error | undefined): void {
    this.isRetired = true;
    const error = new ConnectionError(`The connection to ${this.address} ended${cause ? `: ${cause.message}` : "."}`);
    for (const call of [...this.inFlight.values(), ...this.waiting.splice(0)]) call.reject(error);
    this.inFlight.clear();
  }

  private get isIdle(): boolean {
    return this.inFlight.size + this.waiting.length === 0;
  }

  private take(streamId: number): Call | undefined {
    const call = this.inFlight.get(streamId);
    this.inFlight.delete(streamId);
    this.proceed();
    return call;
  }

  private proceed(): void {
    while (this.waiting.length > 0 && this.inFlight.size < this.streamLimit) {
      const call = this.waiting.shift()!;
      this.inFlight.set(this.nextStreamId, call);
      this.session.request(this.nextStreamId, call.request);
      this.nextStreamId += 2;
    }
    if (!this.isIdle) return;
    if (this.isRetired) this.session.socket.destroy();
    else this.session.socket.unref();
  }
}

/** Makes calls of one request and one response. None is ever sent twice: only a new call opens a new connection. */
export class UnaryChannel {
  private readonly heads = new Map<string, Buffer>();
  private link: Link | undefined;
  private isClosed = false;

  constructor(private readonly address: string) {}

  async call(path: string, message: Buffer): Promise<Buffer> {
    if (this.isClosed) throw new RpcError(RpcCode.unavailable, `The connection to ${this.address} was closed.`);
    const request = { head: this.headFor(path), body: withPrefix(message) };
    if (!this.link?.takesCalls) {
      this.link?.retire();
      this.link = new Link(this.address);
    }
    return readResponse(await this.link.exchange(request));
  }

  /** Calls in flight still get their answers. */
  close(): void {
    this.isClosed = true;
    this.link?.retire();
  }

  private headFor(path: string): Buffer {
    const authority = this.address.startsWith(UNIX) ? "localhost" : this.address;
    const head = this.heads.get(path) ?? requestHead(authority, path);
    this.heads.set(path, head);
    return head;
  }
}
