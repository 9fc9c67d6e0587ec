import { decode, encode } from "../wire/codec.js";
import type { Method, Service } from "../wire/descriptors.js";
import { toRpcError } from "./errors.js";
import type { StreamingChannel } from "./streaming/client.js";
import type { Client } from "./types.js";
import { UnaryChannel } from "./unary/client.js";

export type Connection<S extends Service> = Client<S> & { readonly close: () => void };

class Channels {
  private readonly unary: UnaryChannel;
  private streaming: Promise<StreamingChannel> | undefined;

  constructor(private readonly address: string) {
    this.unary = new UnaryChannel(address);
  }

  async call(method: Method, request: unknown): Promise<unknown> {
    try {
      if (method.kind === "clientStream") return await (await this.streams()).send(method, request as never);
      return decode(method.response, await this.unary.call(method.path, encode(method.request, request)));
    } catch (error) {
      throw toRpcError(error);
    }
  }

  async *receive(method: Method, request: unknown): AsyncIterable<unknown> {
    yield* (await this.streams()).receive(method, request);
  }

  close(): void {
    this.unary.close();
    void this.streaming?.then((channel) => channel.close());
  }

  /** Most runs make no streaming call, and so never load the gRPC library. */
  private streams(): Promise<StreamingChannel> {
    this.streaming ??= import("./streaming/client.js").then((loaded) => new loaded.StreamingChannel(this.address));
    return this.streaming;
  }
}

/** A client of the server at `HOST:PORT` or `unix:PATH`. It connects on the first call. */
export function connect<S extends Service>(service: S, address: string): Connection<S> {
  const channels = new Channels(address);
  const calls = Object.entries(service).map(([name, method]) => {
    const call = (request: unknown): unknown =>
      method.kind === "serverStream" ? channels.receive(method, request) : channels.call(method, request);
    return [name, call];
  });
  return { ...Object.fromEntries(calls), close: () => channels.close() } as Connection<S>;
}
