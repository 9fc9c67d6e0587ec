import { ErrorResourceInitFailed, ResourceProvider } from "@purlin/protocol/messages";
import { connect, implement, localClient, RpcCode, serve } from "@purlin/protocol/rpc";
import { expect, onTestFinished, test } from "vitest";
import { publishedHandlers } from "./handlers.js";

function returning(result: any) {
  const provider = { version: "1.0.0", create: async () => result, update: async () => result };
  return localClient(ResourceProvider, publishedHandlers(provider, undefined));
}

test("an object whose outputs cannot be sent is saved with what was known of it", async () => {
  const client = returning({ id: "row", outs: { serial: 1n } });
  const calls = [client.create({ properties: { size: 1 } }), client.update({ id: "row", olds: { size: 1 } })];
  for (const error of await Promise.all(calls.map((call) => call.catch((thrown) => thrown)))) {
    expect(error.detail(ErrorResourceInitFailed)).toMatchObject({ id: "row", properties: { size: 1 } });
  }
});

test.each([[undefined], [{ Id: "row" }], [{ id: "" }]])("a create that returns %j is no refusal", async (result) => {
  await expect(returning(result).create({})).rejects.toMatchObject({ code: RpcCode.dataLoss });
});

test("nor is an answer that cannot be encoded", async () => {
  const endless: any = {};
  endless.self = endless;
  const server = await serve(implement(ResourceProvider, { create: () => ({ id: "row", properties: endless }) }));
  const client = connect(ResourceProvider, server.address);
  onTestFinished(() => (client.close(), server.close()));
  await expect(client.create({})).rejects.toMatchObject({ code: RpcCode.dataLoss });
});
