import { setMaxListeners } from "node:events";
import { providerEnvironment, type EngineLink, type Environment, type ProviderProcess } from "@purlin/engine/plugins";
import { ResourceProvider } from "@purlin/protocol/messages";
import { localClient } from "@purlin/protocol/rpc";
import { systemProvider, systemSchema } from "@purlin/providers/system";
import { providerHandlers } from "@purlin/sdk-nodejs/provider/typed/handlers";

/** Runs in the engine's process, which saves starting Node and a round trip for each call. */
export function launchSystemProvider(cwd: string, hostEnv: Environment, engine: EngineLink): ProviderProcess {
  const env = providerEnvironment(hostEnv, engine);
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const definition = systemProvider({ cwd, env, stopped: stopping.signal });
  const provider = providerHandlers({ definition, schema: systemSchema, env, engineAddress: engine.address });
  async function stop(): Promise<void> {
    stopping.abort();
    provider.close();
  }
  return { client: localClient(ResourceProvider, provider.handlers), interrupt: () => stopping.abort(), stop };
}
