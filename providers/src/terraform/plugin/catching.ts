import type { Client } from "@purlin/protocol/rpc";
import type { Service } from "@purlin/protocol/wire";

type Call = (request: unknown) => Promise<unknown>;

/** The same calls, whose failures all go through `rethrow`. */
export function catchingEach<S extends Service>(
  service: S,
  client: Client<S>,
  rethrow: (error: Error) => Promise<never>,
): Client<S> {
  const calls = Object.keys(service).map((name) => {
    const call = client[name] as Call;
    return [name, (request: unknown) => call(request).catch(rethrow)];
  });
  return Object.fromEntries(calls) as Client<S>;
}
