import { describe, expect, onTestFinished, test } from "vitest";
import { ErrorResourceInitFailed, Events, LanguageRuntime, ResourceProvider } from "../messages.js";
import { Secret } from "../values/index.js";
import { connect, errorDetail, implement, localClient, RpcCode, RpcError, serve } from "./index.js";

async function overGrpc(service, handlers) {
  const server = await serve(implement(service, handlers));
  const client = connect(service, server.address);
  onTestFinished(async () => {
    client.close();
    await server.close();
  });
  return client;
}

describe.each([
  ["over gRPC", overGrpc],
  ["in one process", async (service, handlers) => localClient(service, handlers)],
])("%s", (_name, open: (service, handlers) => Promise<any>) => {
  test("a message above gRPC's default limit arrives whole", async () => {
    const client = await open(ResourceProvider, { create: ({ properties }) => ({ id: "1", properties }) });
    const body = "x".repeat(20_000_000);
    const { properties } = await client.create({ properties: { body: new Secret(body) } });
    expect(properties.body.value === body).toBe(true);
  });

  test("an error keeps its code, message and details", async () => {
    const details = [errorDetail(ErrorResourceInitFailed, { id: "half" })];
    const client = await open(ResourceProvider, {
      create: () => Promise.reject(new RpcError(RpcCode.internal, "not ready: 100% é\nline", details)),
      delete: () => Promise.reject(new Error("☃".repeat(100_000))),
    });
    const error = await client.create({}).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: RpcCode.internal, message: "not ready: 100% é\nline" });
    expect(error.detail(ErrorResourceInitFailed).id).toBe("half");
    await expect(client.delete({})).rejects.toMatchObject({
      code: RpcCode.unknown,
      message: expect.stringMatching(/^☃☃/),
    });
    await expect(client.update({})).rejects.toMatchObject({ code: RpcCode.unimplemented });
  });

  test("a server's stream arrives in order", async () => {
    const client = await open(LanguageRuntime, {
      async *runPlugin() {
        yield { stdout: Buffer.from("a") };
        yield { exitcode: 0 };
      },
    });
    const codes = [];
    for await (const { exitcode } of client.runPlugin({})) codes.push(exitcode);
    expect(codes).toEqual([undefined, 0]);
  });

  test("a client's stream arrives in order", async () => {
    const seen = [];
    const client = await open(Events, {
      async streamEvents(requests) {
        for await (const { event } of requests) seen.push(event);
      },
    });
    async function* events() {
      yield* [{ event: "a" }, { event: "b" }];
    }
    await client.streamEvents(events());
    expect(seen).toEqual(["a", "b"]);
  });
});
