import type * as Grpc from "@grpc/grpc-js";
import { decode, encode } from "../wire/codec.js";
import type { Method, Service } from "../wire/descriptors.js";
import { toRpcError } from "./errors.js";
import { CHANNEL_OPTIONS, fromGrpcError, loadGrpc, passBytes } from "./grpc.js";
import type { Client } from "./types.js";

export interface ConnectOptions {
  /** Speak TLS, and trust only this certificate (PEM), issued to `localhost`. */
  readonly tls?: { readonly serverCert: Buffer; readonly clientCert: Buffer; readonly clientKey: Buffer };
}

export type Connection<S extends Service> = Client<S> & { readonly close: () => void };

type Done = (error: Grpc.ServiceError | null, bytes?: Buffer) => void;

async function reply(method: Method, send: (done: Done) => unknown): Promise<unknown> {
  try {
    const bytes = await new Promise<Buffer>((resolve, reject) => {
      send((error, response) => (error ? reject(fromGrpcError(error)) : resolve(response!)));
    });
    return decode(method.response, bytes);
  } catch (error) {
    throw toRpcError(error);
  }
}

async function* receiveStream(channel: Grpc.Client, method: Method, request: unknown): AsyncIterable<unknown> {
  const stream = channel.makeServerStreamRequest(method.path, passBytes, passBytes, encode(method.request, request));
  try {
    for await (const bytes of stream) yield decode(method.response, bytes as Buffer);
  } catch (error) {
    throw fromGrpcError(error as Grpc.ServiceError);
  } finally {
    // Cancelling a stream that the caller left early raises one more error on it.
    stream.on("error", () => {}).cancel();
  }
}

async function sendStream(channel: Grpc.Client, method: Method, requests: AsyncIterable<unknown>): Promise<unknown> {
  let stream!: Grpc.ClientWritableStream<Buffer>;
  const response = reply(method, (done) => {
    stream = channel.makeClientStreamRequest(method.path, passBytes, passBytes, done);
  });
  const sendAll = async (): Promise<void> => {
    try {
      for await (const request of requests) stream.write(encode(method.request, request));
    } finally {
      stream.end();
    }
  };
  return (await Promise.all([response, sendAll()]))[0];
}

function caller(channel: Grpc.Client, method: Method): (request: never) => unknown {
  if (method.kind === "serverStream") return (request) => receiveStream(channel, method, request);
  if (method.kind === "clientStream") return (requests) => sendStream(channel, method, requests);
  return (request) =>
    reply(method, (done) => {
      channel.makeUnaryRequest(method.path, passBytes, passBytes, encode(method.request, request), done);
    });
}

/** A client of the server at `HOST:PORT` or `unix:PATH`. It connects on the first call. */
export function connect<S extends Service>(service: S, address: string, { tls }: ConnectOptions = {}): Connection<S> {
  const grpc = loadGrpc();
  // Naming the scheme skips the DNS resolver.
  const target = /^[\d.]+:\d+$/.test(address) ? `ipv4:${address}` : address;
  const credentials = tls
    ? grpc.credentials.createSsl(tls.serverCert, tls.clientKey, tls.clientCert)
    : grpc.credentials.createInsecure();
  const options = tls ? { ...CHANNEL_OPTIONS, "grpc.ssl_target_name_override": "localhost" } : CHANNEL_OPTIONS;
  const channel = new grpc.Client(target, credentials, options);
  const calls = Object.entries(service).map(([name, method]) => [name, caller(channel, method)]);
  return { ...Object.fromEntries(calls), close: () => channel.close() } as Connection<S>;
}
