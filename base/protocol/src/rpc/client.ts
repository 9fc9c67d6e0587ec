import { decode, encode } from "../wire/codec.js";
import type { Method, Service } from "../wire/descriptors.js";
import { carryAnswer, toRpcError } from "./errors.js";
import type { Channel } from "./grpc/channel.js";
import type { Client } from "./types.js";

export type Connection<S extends Service> = Client<S> & { readonly close: () => void };

async function* encodeEach(method: Method, requests: unknown): AsyncIterable<Buffer> {
  for await (const request of requests as AsyncIterable<unknown>) yield encode(method.request, request);
}

function caller(method: Method, open: () => Promise<Channel>): (request: unknown) => unknown {
  const { kind, path } = method;
  if (kind === "serverStream") {
    return async function* (request) {
      const channel = await open();
      for await (const bytes of channel.receive(path, encode(method.request, request))) {
        yield decode(method.response, bytes);
      }
    };
  }
  return async (request) => {
    try {
      if (kind === "clientStream") {
        return decode(method.response, await (await open()).send(path, encodeEach(method, request)));
      }
      // Encoded before any wait, as the caller may change the request afterwards.
      const bytes = encode(method.request, request);
      const answer = await (await open()).call(path, bytes);
      return carryAnswer(() => decode(method.response, answer));
    } catch (error) {
      throw toRpcError(error);
    }
  };
}

/** A client of the server at `HOST:PORT` or `unix:PATH`. It loads the gRPC library and connects on the first call. */
export function connect<S extends Service>(service: S, address: string): Connection<S> {
  let channel: Promise<Channel> | undefined;
  const open = (): Promise<Channel> => (channel ??= import("./grpc/channel.js").then((it) => new it.Channel(address)));
  const close = (): void => void channel?.then((opened) => opened.close());
  const calls = Object.entries(service).map(([name, method]) => [name, caller(method, open)]);
  return { ...Object.fromEntries(calls), close } as Connection<S>;
}

/** Loads the gRPC library now, for a process that is sure to make calls and is waiting anyway. */
export function preloadRpc(): void {
  void import("./grpc/channel.js");
}
