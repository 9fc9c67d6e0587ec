import { ResourceProvider } from "@purlin/protocol/messages";
import { isRpcError, relayOnLoopback, RpcCode } from "@purlin/protocol/rpc";
import { messageOf } from "@purlin/support";
import { connectPlugin } from "./connect.js";
import { readdress } from "./engine-route.js";
import { UserError } from "./error-codes.js";
import { parsePort } from "./start.js";
import type { EngineLink, Environment, ProviderProcess } from "./types.js";

/** The port that `PULUMI_DEBUG_PROVIDERS=aws:1234,gcp:5678` gives for a provider. */
export function debugPort(name: string, env: Environment): number | undefined {
  const entries = (env.PULUMI_DEBUG_PROVIDERS ?? "").split(",").map((entry) => entry.trim().split(":"));
  const entry = entries.find(([provider]) => provider === name);
  if (!entry) return undefined;
  const port = parsePort(entry[1] ?? "");
  if (port !== undefined) return port;
  throw new UserError(`PULUMI_DEBUG_PROVIDERS gives no valid port for ${name}.`, {
    code: "plugin/bad-debug-port",
    fix: `Write it like ${name}:12345.`,
  });
}

/** Uses a provider that the user started, as under a debugger. It is left running. */
export async function attachProvider(name: string, port: number, engine: EngineLink): Promise<ProviderProcess> {
  // Nothing tells what it is written in.
  const route = await relayOnLoopback(engine.address);
  const client = connectPlugin(ResourceProvider, {
    address: `127.0.0.1:${port}`,
    readdress: (request) => readdress(request, engine.address, route),
    explain: async (error) => error,
  });
  const stop = async (): Promise<void> => {
    client.close();
    route.close();
  };
  try {
    await client.attach({ address: engine.address });
  } catch (error) {
    if (!isRpcError(error, RpcCode.unimplemented)) {
      await stop();
      throw new UserError(`Could not attach to the provider ${name} on port ${port}: ${messageOf(error)}`, {
        code: "plugin/attach-failed",
        fix: "Start the provider first, or take it out of PULUMI_DEBUG_PROVIDERS.",
      });
    }
  }
  return { client, stop };
}
