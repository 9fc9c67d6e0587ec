// Whether a call may have run decides whether a create stays pending, so each way to lose one is tried.
import { once } from "node:events";
import http2 from "node:http2";
import { expect, onTestFinished, test } from "vitest";
import { ResourceProvider } from "../messages.js";
import { connect, ConnectionError, implement, RpcCode, RpcError, serve } from "./index.js";

const GRPC = { ":status": 200, "content-type": "application/grpc" };

function answerEmpty(stream) {
  stream.resume().respond(GRPC, { waitForTrailers: true });
  stream.on("wantTrailers", () => stream.sendTrailers({ "grpc-status": 0 }));
  stream.end(Buffer.alloc(5));
}

function clientOf(address) {
  const client = connect(ResourceProvider, address);
  onTestFinished(client.close);
  return client;
}

async function serverThatFirst(fail) {
  const seen = { calls: 0 };
  const server = http2.createServer().on("stream", (stream) => {
    stream.on("error", () => {});
    if (++seen.calls === 1) fail(stream);
    else answerEmpty(stream);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { seen, client: clientOf(`127.0.0.1:${server.address().port}`) };
}

test.each([
  ["resets the stream", (stream) => stream.close(http2.constants.NGHTTP2_INTERNAL_ERROR)],
  ["cancels the stream", (stream) => stream.close(http2.constants.NGHTTP2_CANCEL)],
  ["drops the connection", (stream) => stream.session.destroy()],
])("a call has no known outcome, and is not sent again, when the server %s", async (_name, fail) => {
  const { seen, client } = await serverThatFirst(fail);
  await expect(client.create({})).rejects.toBeInstanceOf(ConnectionError);
  expect(seen.calls).toBe(1);
});

test("a call that the server refused before it started is sent again", async () => {
  const { seen, client } = await serverThatFirst((stream) => stream.close(http2.constants.NGHTTP2_REFUSED_STREAM));
  await client.create({ properties: { body: "x".repeat(2_000_000) } });
  expect(seen.calls).toBe(2);
});

test.each([RpcCode.unavailable, RpcCode.internal, RpcCode.cancelled])(
  "a server's own code %d is an answer",
  async (code) => {
    const server = await serve(
      implement(ResourceProvider, { create: () => Promise.reject(new RpcError(code, "busy")) }),
    );
    onTestFinished(() => server.close());
    const error = await clientOf(server.address)
      .create({})
      .catch((thrown) => thrown);
    expect(error).toMatchObject({ code, message: "busy" });
    expect(error).not.toBeInstanceOf(ConnectionError);
  },
);

test("closing either side lets an answer that is under way arrive", async () => {
  const id = "x".repeat(1_000_000);
  const create = () => {
    void server.close();
    return { id };
  };
  const server = await serve(implement(ResourceProvider, { create }));
  const client = connect(ResourceProvider, server.address);
  const creating = client.create({});
  client.close();
  expect((await creating).id === id).toBe(true);
});
