// An inline program's provider object is shared by its run and its replays, which configure it differently.
import type { Config, ResourceProvider } from "@purlin/sdk-nodejs/dynamic";

interface Turn {
  readonly owner: object;
  readonly configured: Promise<void>;
  readonly calls: Set<Promise<unknown>>;
}

const turns = new WeakMap<ResourceProvider, Turn>();

/** Runs `work` with the provider configured for `owner`, once the calls of any other owner have ended. */
export async function whileConfigured<Result>(
  provider: ResourceProvider,
  owner: object,
  config: Config,
  work: () => Promise<Result>,
): Promise<Result> {
  if (!provider.configure) return work();
  let turn = turns.get(provider);
  while (turn && turn.owner !== owner && turn.calls.size > 0) {
    await Promise.allSettled(turn.calls);
    turn = turns.get(provider);
  }
  if (turn?.owner !== owner) {
    turn = { owner, configured: Promise.resolve(provider.configure({ config })), calls: new Set() };
    turns.set(provider, turn);
  }
  const { configured, calls } = turn;
  const call: Promise<Result> = configured.then(work).finally(() => calls.delete(call));
  calls.add(call);
  return call;
}
