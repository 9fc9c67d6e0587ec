import type { ResourceProvider } from "@purlin/protocol/messages";
import type { Client, Handlers } from "@purlin/protocol/rpc";

type Provider = Client<typeof ResourceProvider>;

/** Passes each call about a resource to the provider that is chosen for its URN. */
export function forwardingProvider(choose: (urn: string) => Promise<Provider>): Handlers<typeof ResourceProvider> {
  return {
    check: async (request) => (await choose(request.urn)).check(request),
    diff: async (request) => (await choose(request.urn)).diff(request),
    create: async (request) => (await choose(request.urn)).create(request),
    read: async (request) => (await choose(request.urn)).read(request),
    update: async (request) => (await choose(request.urn)).update(request),
    delete: async (request) => (await choose(request.urn)).delete(request),
  };
}
