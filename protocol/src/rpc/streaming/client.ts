import { Client, credentials, type ClientWritableStream, type ServiceError } from "@grpc/grpc-js";
import { decode, encode } from "../../wire/codec.js";
import type { Method } from "../../wire/descriptors.js";
import { CHANNEL_OPTIONS, fromGrpcError, passBytes } from "./library.js";

/** Makes the calls that stream in one direction. */
export class StreamingChannel {
  private readonly client: Client;

  constructor(address: string) {
    // Naming the scheme skips the DNS resolver.
    const target = /^[\d.]+:\d+$/.test(address) ? `ipv4:${address}` : address;
    this.client = new Client(target, credentials.createInsecure(), CHANNEL_OPTIONS);
  }

  async *receive(method: Method, request: unknown): AsyncIterable<unknown> {
    const bytes = encode(method.request, request);
    const stream = this.client.makeServerStreamRequest(method.path, passBytes, passBytes, bytes);
    try {
      for await (const response of stream) yield decode(method.response, response as Buffer);
    } catch (error) {
      throw fromGrpcError(error as ServiceError);
    } finally {
      // Cancelling a stream that the caller left early raises one more error on it.
      stream.on("error", () => {}).cancel();
    }
  }

  async send(method: Method, requests: AsyncIterable<unknown>): Promise<unknown> {
    let stream!: ClientWritableStream<Buffer>;
    const response = new Promise<Buffer>((resolve, reject) => {
      stream = this.client.makeClientStreamRequest(method.path, passBytes, passBytes, (error, bytes) =>
        error ? reject(fromGrpcError(error)) : resolve(bytes!),
      );
    });
    const sendAll = async (): Promise<void> => {
      try {
        for await (const request of requests) stream.write(encode(method.request, request));
      } finally {
        stream.end();
      }
    };
    const [bytes] = await Promise.all([response, sendAll()]);
    return decode(method.response, bytes);
  }

  close(): void {
    this.client.close();
  }
}
