import type { Socket } from "node:net";
import * as grpc from "@grpc/grpc-js";
import { decode, encode } from "../../wire/codec.js";
import type { Method } from "../../wire/descriptors.js";
import { carryAnswer } from "../errors.js";
import type { Route, Transport } from "../types.js";
import { CHANNEL_OPTIONS, passBytes, toGrpcStatus } from "./library.js";

async function* decodeEach(method: Method, stream: AsyncIterable<Buffer>): AsyncIterable<unknown> {
  for await (const bytes of stream) yield decode(method.request, bytes);
}

function adapt({ method, handle }: Route): grpc.UntypedHandleCall {
  if (method.kind === "serverStream") {
    return async (call: grpc.ServerWritableStream<Buffer, Buffer>): Promise<void> => {
      const hangUp = new AbortController();
      call.once("cancelled", () => hangUp.abort());
      try {
        const responses = handle(decode(method.request, call.request), hangUp.signal) as AsyncIterable<unknown>;
        for await (const response of responses) {
          if (call.cancelled) break;
          call.write(encode(method.response, response));
        }
        call.end();
      } catch (error) {
        call.emit("error", toGrpcStatus(error));
      }
    };
  }
  return async (call: grpc.ServerUnaryCall<Buffer, Buffer>, done: grpc.sendUnaryData<Buffer>): Promise<void> => {
    try {
      const stream = call as unknown as AsyncIterable<Buffer>;
      const request = method.kind === "unary" ? decode(method.request, call.request) : decodeEach(method, stream);
      const answer = (await handle(request)) ?? {};
      done(
        null,
        carryAnswer(() => encode(method.response, answer)),
      );
    } catch (error) {
      done(toGrpcStatus(error));
    }
  };
}

/** The library does not listen itself, since each kind of listener decides who may connect. */
export function grpcTransport(routes: readonly Route[]): Transport {
  const server = new grpc.Server(CHANNEL_OPTIONS);
  const add = (route: Route): void => {
    server.register(route.method.path, adapt(route), passBytes, passBytes, route.method.kind);
  };
  routes.forEach(add);
  const injector = server.createConnectionInjector(grpc.ServerCredentials.createInsecure());
  return {
    accept: (socket: Socket) => injector.injectConnection(socket),
    add,
    drain: () => new Promise((resolve) => server.tryShutdown(() => resolve())),
    destroy: () => server.forceShutdown(),
  };
}
