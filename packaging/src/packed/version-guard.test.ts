import { ResourceProvider } from "@purlin/protocol/messages";
import { connect, implement, RpcCode, RpcError, servePlugin } from "@purlin/protocol/rpc";
import { expect, onTestFinished, test } from "vitest";
import { guardVersion } from "./version-guard.js";

async function guarded(handlers: object) {
  const own = await servePlugin(
    implement(ResourceProvider, { checkConfig: ({ news }) => ({ inputs: news }), ...handlers }),
  );
  const port = await guardVersion(Number(own), { name: "shop", version: "2.1.0" });
  const client = connect(ResourceProvider, `127.0.0.1:${port}`);
  onTestFinished(() => client.close());
  return client;
}

test("a program for another major version is refused, and its state is still served", async () => {
  const client = await guarded({ delete: () => {}, parameterize: () => {} });
  const asking = (version: string) => client.checkConfig({ urn: "urn", olds: { version: "1.0.0" }, news: { version } });
  await expect(asking("1.4.0")).rejects.toThrow("asks for version 1.4.0 of the provider shop");
  expect((await asking("2.0.0")).inputs).toEqual({ version: "2.0.0" });
  await client.delete({ id: "1" });
  await client.parameterize({});
  expect((await asking("7.0.0")).inputs).toEqual({ version: "7.0.0" });
});

test("large messages, calls at once and errors pass as they are", async () => {
  const client = await guarded({
    create: ({ properties }) => ({ id: "1", properties }),
    delete: () => Promise.reject(new RpcError(RpcCode.notFound, "100% gone: é")),
  });
  const bodies = ["x".repeat(12_000_000), ...Array.from({ length: 30 }, (_, index) => String(index))];
  const answers = await Promise.all(bodies.map((body) => client.create({ properties: { body } })));
  expect(answers.every(({ properties }, index) => properties.body === bodies[index])).toBe(true);
  await expect(client.delete({})).rejects.toMatchObject({ code: RpcCode.notFound, message: "100% gone: é" });
  await expect(client.update({})).rejects.toMatchObject({ code: RpcCode.unimplemented });
});
