import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import type { Service } from "../wire/descriptors.js";
import type { AnyHandlers, Handlers, Route, Transport } from "./types.js";
import { unaryTransport } from "./unary/server.js";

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

function routesOf({ service, handlers }: Implementation): Route[] {
  return Object.entries(service).flatMap(([name, method]) => {
    const handle = handlers[name]?.bind(handlers);
    return handle ? [{ method, handle }] : [];
  });
}

async function transportFor(routes: readonly Route[]): Promise<Transport> {
  if (routes.every(({ method }) => method.kind === "unary")) return unaryTransport(routes);
  return (await import("./streaming/server.js")).streamingTransport(routes);
}

async function shutDown(transport: Transport): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([transport.drain(), new Promise((resolve) => (timer = setTimeout(resolve, CLOSE_GRACE_MS)))]);
  clearTimeout(timer);
  transport.destroy();
}

async function listen(implementations: readonly Implementation[], holdsProcess: boolean): Promise<RpcServer> {
  const transport = await transportFor(implementations.flatMap(routesOf));
  const listener = createServer({ noDelay: true }, (socket) =>
    transport.accept(holdsProcess ? socket : socket.unref()),
  );
  await once(listener.listen(0, "127.0.0.1"), "listening");
  if (!holdsProcess) listener.unref();
  const { port } = listener.address() as AddressInfo;
  const close = (): Promise<void> => {
    listener.close();
    return shutDown(transport);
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
