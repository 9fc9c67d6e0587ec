import { implement, RpcCode, RpcError, serve } from "@purlin/protocol/rpc";
import { expect, onTestFinished, test } from "vitest";
import { Provider } from "./messages.js";
import { connectUnary } from "./unary-client.js";

test("carries large replies and errors from a real gRPC server, and fails once it is closed", async () => {
  const server = await serve(
    implement(Provider, {
      readResource: (request) => ({ private: request.private }),
      stopProvider: () => Promise.reject(new RpcError(RpcCode.notFound, "100% café")),
    }),
  );
  onTestFinished(() => server.close());
  const client = connectUnary(Provider, server.address);
  const large = Buffer.alloc(20_000_000, "abc");
  expect(large.equals((await client.readResource({ private: large })).private)).toBe(true);
  expect(await client.readResource({})).toMatchObject({ diagnostics: [] });
  await expect(client.stopProvider({})).rejects.toMatchObject({ code: RpcCode.notFound, message: "100% café" });
  client.close();
  await expect(client.readResource({})).rejects.toMatchObject({ code: RpcCode.unavailable });
});
