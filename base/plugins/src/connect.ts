import { connect, type Client, type Connection } from "@purlin/protocol/rpc";
import type { Service } from "@purlin/protocol/wire";
import type { RunningPlugin } from "./types.js";

type Calls = Record<string, (request: unknown) => unknown>;

/** A client whose calls, when the plugin has died, fail with an error that names it. */
export function connectPlugin<S extends Service>(service: S, plugin: Omit<RunningPlugin, "stop">): Connection<S> {
  const connection = connect(service, plugin.address);
  const calls: Calls = { ...(connection as unknown as Calls) };
  const rethrow = async (error: unknown): Promise<never> => {
    throw await plugin.explain(error);
  };
  for (const [name, { kind }] of Object.entries(service)) {
    const call = calls[name]!;
    if (kind !== "unary") continue;
    calls[name] = (request) => (call(plugin.readdress(request)) as Promise<unknown>).catch(rethrow);
  }
  return { ...(calls as unknown as Client<S>), close: connection.close };
}
