import { Client, credentials, type requestCallback, type ServiceError } from "@grpc/grpc-js";
import { ConnectionError } from "../errors.js";
import { CHANNEL_OPTIONS, fromGrpcError, passBytes } from "./library.js";

/** Carries encoded messages to one server. It keeps the process alive only while it has calls. */
export class Channel {
  readonly #address: string;
  readonly #client: Client;
  #callsInFlight = 0;
  #isClosed = false;

  constructor(address: string) {
    this.#address = address;
    // Naming the scheme skips the DNS resolver.
    const target = /^[\d.]+:\d+$/.test(address) ? `ipv4:${address}` : address;
    this.#client = new Client(target, credentials.createInsecure(), CHANNEL_OPTIONS);
  }

  call(path: string, request: Buffer): Promise<Buffer> {
    return this.#answerTo((done) => void this.#client.makeUnaryRequest(path, passBytes, passBytes, request, done));
  }

  send(path: string, requests: AsyncIterable<Buffer>): Promise<Buffer> {
    return this.#answerTo(async (done) => {
      const stream = this.#client.makeClientStreamRequest(path, passBytes, passBytes, done);
      try {
        for await (const request of requests) stream.write(request);
      } finally {
        stream.end();
      }
    });
  }

  async *receive(path: string, request: Buffer): AsyncIterable<Buffer> {
    this.#requireOpen();
    const stream = this.#client.makeServerStreamRequest(path, passBytes, passBytes, request);
    try {
      yield* stream as AsyncIterable<Buffer>;
    } catch (error) {
      throw fromGrpcError(error as ServiceError);
    } finally {
      // Cancelling a stream that the caller left early raises one more error on it.
      stream.on("error", () => {}).cancel();
    }
  }

  /** Calls in flight still get their answers. */
  close(): void {
    this.#isClosed = true;
    if (this.#callsInFlight === 0) this.#client.close();
  }

  #requireOpen(): void {
    if (this.#isClosed) throw new ConnectionError(`The connection to ${this.#address} was closed.`);
  }

  async #answerTo(start: (done: requestCallback<Buffer>) => void | Promise<void>): Promise<Buffer> {
    this.#requireOpen();
    this.#callsInFlight++;
    try {
      return await new Promise<Buffer>((resolve, reject) => {
        start((error, answer) => (error ? reject(fromGrpcError(error)) : resolve(answer!)))?.catch(reject);
      });
    } finally {
      this.#callsInFlight--;
      if (this.#isClosed) this.close();
    }
  }
}
