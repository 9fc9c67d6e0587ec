import type { Socket } from "node:net";
import type { InitOf, Method, ReadOf, Service } from "../wire/descriptors.js";

type Call<M extends Method> = {
  unary: (request: InitOf<M["request"]>) => Promise<ReadOf<M["response"]>>;
  serverStream: (request: InitOf<M["request"]>) => AsyncIterable<ReadOf<M["response"]>>;
  clientStream: (requests: AsyncIterable<InitOf<M["request"]>>) => Promise<ReadOf<M["response"]>>;
}[M["kind"]];

/** Returning nothing sends an empty message. */
type Reply<M extends Method> = InitOf<M["response"]> | void | Promise<InitOf<M["response"]> | void>;

type Handler<M extends Method> = {
  unary: (request: ReadOf<M["request"]>) => Reply<M>;
  /** `hungUp` tells a stream that has nothing to say that its caller has gone. A call in one process has none. */
  serverStream: (request: ReadOf<M["request"]>, hungUp?: AbortSignal) => AsyncIterable<InitOf<M["response"]>>;
  clientStream: (requests: AsyncIterable<ReadOf<M["request"]>>) => Reply<M>;
}[M["kind"]];

/** One function for each method. Every failure is an `RpcError`. */
export type Client<S extends Service> = { readonly [Name in keyof S]: Call<S[Name]> };

/** A method that is left out answers "unimplemented". */
export type Handlers<S extends Service> = { readonly [Name in keyof S]?: Handler<S[Name]> };

/** Handlers as the plumbing sees them. */
export type AnyHandlers = Readonly<Record<string, Route["handle"] | undefined>>;

export interface Route {
  readonly method: Method;
  readonly handle: (request: unknown, hungUp?: AbortSignal) => unknown;
}

/** What speaks gRPC on a server's connections. */
export interface Transport {
  readonly accept: (socket: Socket) => void;
  readonly add: (route: Route) => void;
  /** Resolves when the calls in flight are answered and the connections are closed. */
  drain(): Promise<void>;
  destroy(): void;
}
