import { complete } from "../wire/codec.js";
import type { MessageType, Method, Service } from "../wire/descriptors.js";
import { RpcCode, RpcError, toRpcError } from "./errors.js";
import type { AnyHandlers, Client, Handlers } from "./types.js";

async function* completeEach(type: MessageType, open: () => unknown): AsyncIterable<unknown> {
  try {
    for await (const message of open() as AsyncIterable<unknown>) yield complete(type, message);
  } catch (error) {
    throw toRpcError(error);
  }
}

function caller(method: Method, handle: (request: unknown) => unknown): (request: unknown) => unknown {
  if (method.kind === "serverStream") {
    return (request) => completeEach(method.response, () => handle(complete(method.request, request)));
  }
  return async (request) => {
    try {
      const isUnary = method.kind === "unary";
      const given = isUnary ? complete(method.request, request) : completeEach(method.request, () => request);
      return complete(method.response, (await handle(given)) ?? {});
    } catch (error) {
      throw toRpcError(error);
    }
  };
}

/** A client that calls handlers in this process. Values are shared, not copied. */
export function localClient<S extends Service>(service: S, handlers: Handlers<S>): Client<S> {
  const calls = Object.entries(service).map(([name, method]) => {
    const handle = (request: unknown): unknown => {
      const untyped = handlers as AnyHandlers;
      if (!untyped[name]) throw new RpcError(RpcCode.unimplemented, `${method.path} is not implemented.`);
      return untyped[name](request);
    };
    return [name, caller(method, handle)];
  });
  return Object.fromEntries(calls) as Client<S>;
}
