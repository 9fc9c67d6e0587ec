import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import type * as Grpc from "@grpc/grpc-js";
import { decode, encode } from "../wire/codec.js";
import type { Method, Service } from "../wire/descriptors.js";
import { CHANNEL_OPTIONS, loadGrpc, passBytes, toGrpcStatus } from "./grpc.js";
import type { AnyHandlers, Handlers } from "./types.js";

export interface Implementation {
  readonly service: Service;
  readonly handlers: AnyHandlers;
}

export interface RpcServer {
  readonly port: number;
  /** `127.0.0.1:PORT` */
  readonly address: string;
  /** Lets answers that are on their way arrive, then drops every connection. */
  close(): Promise<void>;
}

const CLOSE_GRACE_MS = 1000;

export function implement<S extends Service>(service: S, handlers: Handlers<S>): Implementation {
  return { service, handlers: handlers as AnyHandlers };
}

async function* decodeEach(method: Method, stream: AsyncIterable<Buffer>): AsyncIterable<unknown> {
  for await (const bytes of stream) yield decode(method.request, bytes);
}

function adapt(method: Method, handle: (request: unknown) => unknown): Grpc.UntypedHandleCall {
  if (method.kind === "serverStream") {
    return async (call: Grpc.ServerWritableStream<Buffer, Buffer>): Promise<void> => {
      try {
        for await (const response of handle(decode(method.request, call.request)) as AsyncIterable<unknown>) {
          if (call.cancelled) break;
          call.write(encode(method.response, response));
        }
        call.end();
      } catch (error) {
        call.emit("error", toGrpcStatus(error));
      }
    };
  }
  return async (call: Grpc.ServerUnaryCall<Buffer, Buffer>, done: Grpc.sendUnaryData<Buffer>): Promise<void> => {
    try {
      const stream = call as unknown as AsyncIterable<Buffer>;
      const request = method.kind === "unary" ? decode(method.request, call.request) : decodeEach(method, stream);
      done(null, encode(method.response, (await handle(request)) ?? {}));
    } catch (error) {
      done(toGrpcStatus(error));
    }
  };
}

function closeServer(server: Grpc.Server): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      clearTimeout(timer);
      server.forceShutdown();
      resolve();
    };
    const timer = setTimeout(finish, CLOSE_GRACE_MS);
    server.tryShutdown(finish);
  });
}

function createGrpcServer(implementations: readonly Implementation[]): Grpc.Server {
  const server = new (loadGrpc().Server)(CHANNEL_OPTIONS);
  for (const { service, handlers } of implementations) {
    for (const [name, method] of Object.entries(service)) {
      const handle = handlers[name]?.bind(handlers);
      if (handle) server.register(method.path, adapt(method, handle), passBytes, passBytes, method.kind);
    }
  }
  return server;
}

async function listen(implementations: readonly Implementation[], holdsProcess: boolean): Promise<RpcServer> {
  const server = createGrpcServer(implementations);
  const injector = server.createConnectionInjector(loadGrpc().ServerCredentials.createInsecure());
  const listener = createServer({ noDelay: true }, (socket) => {
    injector.injectConnection(holdsProcess ? socket : socket.unref());
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  if (!holdsProcess) listener.unref();
  const { port } = listener.address() as AddressInfo;
  const close = (): Promise<void> => {
    listener.close();
    return closeServer(server);
  };
  return { port, address: `127.0.0.1:${port}`, close };
}

/** Serves on a free loopback port. */
export function serve(...implementations: readonly Implementation[]): Promise<RpcServer> {
  return listen(implementations, true);
}

/** Like `serve`, but neither the server nor its connections keep the process alive. */
export function serveInBackground(...implementations: readonly Implementation[]): Promise<RpcServer> {
  return listen(implementations, false);
}
