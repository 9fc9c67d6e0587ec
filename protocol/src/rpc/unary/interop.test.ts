// Our client and server against two independent implementations: Node's `http2` and the gRPC library.
import { once } from "node:events";
import http2 from "node:http2";
import net from "node:net";
import * as grpc from "@grpc/grpc-js";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { ErrorResourceInitFailed, ResourceProvider } from "../../messages.js";
import { decode, encode } from "../../wire/codec.js";
import { connect, ConnectionError, errorDetail, implement, RpcCode, RpcError, serve } from "../index.js";
import { fromGrpcError, passBytes } from "../streaming/library.js";
import { streamingTransport } from "../streaming/server.js";
import { UnaryChannel } from "./client.js";
import { withoutPrefix, withPrefix } from "./messages.js";

const GRPC = { ":status": 200, "content-type": "application/grpc" };
const { create } = ResourceProvider;

async function listening(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `127.0.0.1:${server.address().port}`;
}

async function channelTo(server) {
  const channel = new UnaryChannel(await listening(server));
  onTestFinished(() => channel.close());
  return channel;
}

function echo(stream) {
  stream.respond(GRPC, { waitForTrailers: true });
  stream.on("wantTrailers", () => stream.sendTrailers({ "grpc-status": 0 }));
  stream.pipe(stream);
}

async function ourServer(handlers) {
  const server = await serve(implement(ResourceProvider, handlers));
  onTestFinished(() => server.close());
  return server;
}

const awkwardPeers = [
  ["with default settings", {}],
  ["with a tiny window", { settings: { initialWindowSize: 700 } }],
  ["with no header table", { settings: { headerTableSize: 0 } }],
  ["that takes two calls at a time", { settings: { maxConcurrentStreams: 2 } }],
  ["that pads its frames", { paddingStrategy: http2.constants.PADDING_STRATEGY_MAX }],
];
const sizes = [0, 1, 16_379, 16_380, 65_530, 65_531, 300_000, 10, 10, 10];

test.each(awkwardPeers)("concurrent calls reach a server %s", async (_name, options) => {
  const channel = await channelTo(http2.createServer(options).on("stream", echo));
  const messages = sizes.map((size, index) => Buffer.alloc(size, `${index}abc`));
  const replies = await Promise.all(messages.map((message) => channel.call("/a/b", message)));
  expect(replies.map((reply, index) => reply.equals(messages[index]))).not.toContain(false);
});

test.each(awkwardPeers)("concurrent calls come from a client %s", async (_name, options) => {
  const server = await ourServer({ create: ({ urn }) => ({ id: urn }) });
  const session = http2.connect(`http://${server.address}`, options);
  onTestFinished(() => session.destroy());
  const call = async (urn) => {
    const stream = session.request({ ":method": "POST", ":path": create.path });
    stream.end(withPrefix(encode(create.request, { urn })));
    return decode(create.response, withoutPrefix(Buffer.concat(await stream.toArray()))).id;
  };
  const texts = sizes.map((size, index) => String(index).repeat(size));
  expect(await Promise.all(texts.map(call))).toEqual(texts);
  await new Promise((resolve, reject) => session.ping((error) => (error ? reject(error) : resolve(undefined))));
});

test("compressed headers are read, also as the peer's table fills and past the size of a frame", async () => {
  let message = "";
  const server = http2.createServer({ maxSendHeaderBlockLength: 100_000 }).on("stream", (stream) => {
    stream.respond({ ...GRPC, "grpc-status": 5, "grpc-message": message }, { endStream: true });
  });
  const channel = await channelTo(server);
  const visible = Array.from({ length: 223 }, (_, index) => String.fromCharCode(33 + index));
  const allowed = visible.filter((char) => char !== "%" && char !== "\x7f");
  // Only a text that the Huffman code shortens is sent in it.
  const everyByte = allowed.map((char) => `${char}eeeeeeeeeeeeeeee`);
  const random = fc.sample(fc.string({ unit: fc.constantFrom(...allowed.slice(0, 90)), size: "large" }), { seed: 1 });
  for (message of [...everyByte, ...random, ...random.toReversed(), "long ".repeat(9000).trim()]) {
    await expect(channel.call("/a/b", Buffer.alloc(0))).rejects.toMatchObject({ code: 5, message });
  }
});

test("errors with details and large messages pass both ways with the gRPC library", async () => {
  const handlers = {
    create: ({ urn }) => {
      if (urn) return { id: urn };
      throw new RpcError(RpcCode.notFound, "100% café\n", [errorDetail(ErrorResourceInitFailed, { id: "half" })]);
    },
  };
  const transport = streamingTransport([{ method: create, handle: handlers.create }]);
  const ours = connect(ResourceProvider, await listening(net.createServer((socket) => transport.accept(socket))));
  const theirs = new grpc.Client(`ipv4:${(await ourServer(handlers)).address}`, grpc.credentials.createInsecure());
  onTestFinished(() => {
    ours.close();
    theirs.close();
    transport.destroy();
  });
  const viaLibrary = (request) =>
    new Promise((resolve, reject) => {
      theirs.makeUnaryRequest(create.path, passBytes, passBytes, encode(create.request, request), (error, bytes) =>
        error ? reject(fromGrpcError(error)) : resolve(decode(create.response, bytes)),
      );
    });
  for (const call of [ours.create, viaLibrary]) {
    const urn = "x".repeat(3_000_000);
    expect((await call({ urn })).id === urn).toBe(true);
    const error = await call({}).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: RpcCode.notFound, message: "100% café\n" });
    expect(error.detail(ErrorResourceInitFailed).id).toBe("half");
  }
});

test.each([
  ["resets the stream", (stream) => stream.on("error", () => {}).close(http2.constants.NGHTTP2_INTERNAL_ERROR)],
  ["drops the connection", (stream) => stream.session.destroy()],
])("a call fails and is not sent again when the server %s, and the next call works", async (_name, fail) => {
  let calls = 0;
  const server = http2.createServer().on("stream", (stream) => (++calls === 1 ? fail(stream) : echo(stream)));
  const channel = await channelTo(server);
  await expect(channel.call("/a/b", Buffer.from("first"))).rejects.toBeInstanceOf(ConnectionError);
  expect(String(await channel.call("/a/b", Buffer.from("second")))).toBe("second");
  expect(calls).toBe(2);
});

test("a server that is going away still answers the call that it took", async () => {
  const server = http2.createServer().on("stream", (stream) => {
    stream.session.goaway();
    setImmediate(echo, stream);
  });
  expect(String(await (await channelTo(server)).call("/a/b", Buffer.from("last")))).toBe("last");
});

test("a server that speaks something else is named as such", async () => {
  const server = net.createServer((socket) =>
    socket
      .on("error", () => {})
      .resume()
      .end("HTTP/1.1 400 No\r\n\r\n"),
  );
  await expect((await channelTo(server)).call("/a/b", Buffer.alloc(0))).rejects.toThrow(/does not speak HTTP\/2/);
});

test("random bytes end their own connection and no other", async () => {
  const server = await ourServer({ create: () => ({ id: "1" }) });
  const frame = fc.tuple(fc.nat(9), fc.nat(63), fc.nat(3), fc.uint8Array({ maxLength: 20 }));
  for (const frames of fc.sample(fc.array(frame, { minLength: 1 }), { seed: 1, numRuns: 200 })) {
    const socket = net.connect(server.port, "127.0.0.1").on("error", () => {});
    socket.resume().write("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n");
    for (const [type, flags, id, bytes] of frames) {
      socket.write(Buffer.of(0, 0, bytes.length, type, flags, 0, 0, 0, id, ...bytes));
    }
    await new Promise((resolve) => socket.end().on("close", resolve));
  }
  const client = connect(ResourceProvider, server.address);
  onTestFinished(client.close);
  expect(await client.create({})).toMatchObject({ id: "1" });
});

test("closing a server lets a large answer that is under way arrive", async () => {
  const id = "x".repeat(1_000_000);
  const server = await serve(
    implement(ResourceProvider, {
      create() {
        void server.close();
        return { id };
      },
    }),
  );
  const session = http2.connect(`http://${server.address}`);
  const stream = session.request({ ":method": "POST", ":path": create.path }).end(withPrefix(Buffer.alloc(0)));
  expect(decode(create.response, withoutPrefix(Buffer.concat(await stream.toArray()))).id === id).toBe(true);
});
