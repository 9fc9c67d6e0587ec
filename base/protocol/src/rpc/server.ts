import { setTimeout as sleep } from "node:timers/promises";
import type { Service } from "../wire/descriptors.js";
import { listenOnLoopback } from "./listeners/loopback.js";
import type { Accept, Listener } from "./listeners/model.js";
import { listenOnPrivateSocket, socketPathOf } from "./listeners/private-socket.js";
import type { AnyHandlers, Handlers, Route, Transport } from "./types.js";

export interface Implementation {
  readonly service: Service;
  readonly handlers: AnyHandlers;
}

export interface RpcServer {
  /** `unix://PATH`, or `127.0.0.1:PORT` where there are no such sockets. */
  readonly address: string;
  /** Serves this too from now on. */
  add(implementation: Implementation): void;
  /** Lets answers that are on their way arrive, then drops every connection. */
  close(): Promise<void>;
}

const CLOSE_GRACE_MS = 1000;

export function implement<S extends Service>(service: S, handlers: Handlers<S>): Implementation {
  return { service, handlers: handlers as AnyHandlers };
}

function routesOf({ service, handlers }: Implementation): Route[] {
  return Object.entries(service).flatMap(([name, method]) => {
    const handle = handlers[name]?.bind(handlers);
    return handle ? [{ method, handle }] : [];
  });
}

async function transportFor(implementations: readonly Implementation[]): Promise<Transport> {
  return (await import("./grpc/server.js")).grpcTransport(implementations.flatMap(routesOf));
}

function serverOf(listener: Listener, transport: Transport): RpcServer {
  const close = async (): Promise<void> => {
    listener.close();
    // The timer also holds the process, which a server in the background does not, until the caller has gone on.
    const grace = new AbortController();
    await Promise.race([transport.drain(), sleep(CLOSE_GRACE_MS, undefined, { signal: grace.signal })]);
    grace.abort();
    transport.destroy();
  };
  const add = (implementation: Implementation): void => routesOf(implementation).forEach(transport.add);
  return { address: listener.address, add, close };
}

/** Windows has no Unix sockets for gRPC, and a container may have no folder for one. */
function listenPrivately(accept: Accept, beside?: string): Promise<Listener> {
  if (process.platform === "win32") return listenOnLoopback(accept);
  return listenOnPrivateSocket(accept, beside).catch(() => listenOnLoopback(accept));
}

/** Serves where other users of the machine cannot call. */
export async function serve(...implementations: readonly Implementation[]): Promise<RpcServer> {
  const transport = await transportFor(implementations);
  return serverOf(await listenPrivately(transport.accept), transport);
}

/** Like `serve`, for the engine's calls to a program. Neither the server nor its connections keep the process alive. */
export async function serveInBackground(implementation: Implementation, engineAddress?: string): Promise<RpcServer> {
  const transport = await transportFor([implementation]);
  const listener = await listenPrivately((socket) => transport.accept(socket.unref()), engineAddress);
  listener.unref();
  return serverOf(listener, transport);
}

/**
 * Serves a plugin for the life of its process, and resolves with the line to print for the engine.
 * Pulumi's protocol has a port there. An engine that is on a private socket itself takes the address of one.
 */
export async function servePlugin(implementation: Implementation, engineAddress: string = ""): Promise<string> {
  const { accept } = await transportFor([implementation]);
  const { address } = await (socketPathOf(engineAddress)
    ? listenPrivately(accept, engineAddress)
    : listenOnLoopback(accept));
  return address.replace(/^127\.0\.0\.1:/, "");
}
