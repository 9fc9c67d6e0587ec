import type { Socket } from "node:net";
import type { Headers } from "../../http2/hpack.js";
import type { OutgoingMessage } from "../../http2/sender.js";
import { Session, type IncomingMessage, type SessionListener } from "../../http2/session.js";
import { decode, encode } from "../../wire/codec.js";
import { RpcCode, RpcError } from "../errors.js";
import type { Route, Transport } from "../types.js";
import { failureResponse, successResponse, withoutPrefix } from "./messages.js";

type Routes = ReadonlyMap<string | undefined, Route>;

async function responseTo({ method, handle }: Route, body: Buffer): Promise<OutgoingMessage> {
  try {
    const response = await handle(decode(method.request, withoutPrefix(body)));
    return successResponse(encode(method.response, response ?? {}));
  } catch (error) {
    return failureResponse(error);
  }
}

/** One connection, and the calls that came on it. */
class Caller implements SessionListener {
  readonly session: Session;
  readonly closed: Promise<void>;
  onClose!: () => void;
  private readonly unanswered = new Set<number>();
  private isDraining = false;

  constructor(
    socket: Socket,
    private readonly routes: Routes,
  ) {
    this.closed = new Promise((resolve) => (this.onClose = () => resolve()));
    this.session = new Session(socket, "server", this);
  }

  /** An unknown method is refused here, since it may be one whose request is a stream that does not end. */
  onStart(streamId: number, headers: Headers): void {
    this.unanswered.add(streamId);
    const path = headers.get(":path");
    if (this.routes.has(path)) return;
    this.answer(streamId, failureResponse(new RpcError(RpcCode.unimplemented, `${path} is not implemented.`)));
  }

  onMessage(streamId: number, { headers, body }: IncomingMessage): void {
    const route = this.routes.get(headers.get(":path"));
    if (route) void responseTo(route, body).then((response) => this.answer(streamId, response));
  }

  onReset(streamId: number): void {
    this.settle(streamId);
  }

  drain(): Promise<void> {
    this.isDraining = true;
    if (this.unanswered.size === 0) this.session.end();
    return this.closed;
  }

  private answer(streamId: number, response: OutgoingMessage): void {
    this.session.respond(streamId, response);
    this.settle(streamId);
  }

  private settle(streamId: number): void {
    this.unanswered.delete(streamId);
    if (this.isDraining) void this.drain();
  }
}

/** Serves methods of one request and one response. */
export function unaryTransport(routes: readonly Route[]): Transport {
  const byPath: Routes = new Map(routes.map((route) => [route.method.path, route]));
  const callers = new Set<Caller>();
  return {
    accept(socket) {
      const caller = new Caller(socket, byPath);
      callers.add(caller);
      void caller.closed.then(() => callers.delete(caller));
    },
    async drain() {
      await Promise.all([...callers].map((caller) => caller.drain()));
    },
    destroy() {
      for (const { session } of callers) session.socket.destroy();
    },
  };
}
