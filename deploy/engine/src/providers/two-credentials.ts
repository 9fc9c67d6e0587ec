import type { ResourceState } from "@purlin/state/snapshot";
import type { Found, Provider } from "./provider.js";

type Known = Parameters<Provider["read"]>[1];
type Calls = Pick<Provider, "read" | "diff" | "delete">;

/** When the second provider is asked about an object: if the first does not find it, or if the first fails. */
export type Doubt = "gone" | "failure";

/**
 * Backs a provider with one that differs only in its credentials. New ones may be another account's, where every
 * object looks gone: a refresh would forget them all, and a delete would succeed and leave them standing.
 */
export function backedBy(provider: Provider, startSecond: () => Promise<Provider>, doubt: Doubt): Provider {
  const first: Calls = {
    read: provider.read.bind(provider),
    diff: provider.diff.bind(provider),
    delete: provider.delete.bind(provider),
  };
  const holders = new Map<string, Calls>();
  const holderOf = ({ urn }: ResourceState): Calls => holders.get(urn) ?? first;
  let starting: Promise<Provider> | undefined;

  async function read(state: ResourceState, known: Known): Promise<Found | undefined> {
    holders.delete(state.urn);
    const attempt = first.read(state, known);
    const outcome = await attempt.then(
      (found) => (found?.id ? "found" : "gone"),
      () => "failure",
    );
    if (outcome !== doubt) return attempt;

    const second = await (starting ??= startSecond());
    const found = await second.read(state, known).catch(() => undefined);
    if (!found?.id) return attempt;
    holders.set(state.urn, second);
    return found;
  }

  async function remove(old: ResourceState): Promise<void> {
    // Only to learn who holds the object. A provider that cannot read can still delete.
    await read(old, old).catch(() => {});
    await holderOf(old).delete(old);
  }

  const calls: Calls = { read, diff: (old, next) => holderOf(old).diff(old, next), delete: remove };
  return Object.assign(provider, calls);
}
