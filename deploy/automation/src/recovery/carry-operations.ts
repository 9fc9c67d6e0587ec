// A restore changes no object, so what an interrupted call may have done is as open after it as before.
import type { Urn } from "@purlin/protocol/urn";
import { isProvider, referenceTo, rewriteReferences } from "@purlin/state/snapshot";
import type { PendingOperation, ResourceState, Snapshot } from "@purlin/state/snapshot";

function describe({ type, resource }: PendingOperation): string {
  return `${type} ${resource.urn}`;
}

/** `earlier`, with the pending operations of `current`, and the providers that it takes to adopt their objects. */
export function carryPendingOperations(current: Snapshot, earlier: Snapshot): Snapshot {
  const restored = new Map(earlier.resources.filter((each) => !each.delete).map((each) => [each.urn, each]));
  const providers = new Map(current.resources.filter(isProvider).map((each) => [referenceTo(each), each]));
  const resources = [...earlier.resources];
  const ifRestored = (urn: Urn): Urn | undefined => (restored.has(urn) ? urn : undefined);

  const restoredProvider = (provider: ResourceState): ResourceState => {
    const known = restored.get(provider.urn);
    if (known) return known;
    const carried = rewriteReferences(provider, ifRestored);
    restored.set(carried.urn, carried);
    resources.push(carried);
    return carried;
  };

  const pendingOperations = [...earlier.pendingOperations];
  const alreadyPending = new Set(pendingOperations.map(describe));
  for (const operation of current.pendingOperations) {
    const { type, resource } = operation;
    const concernsRestoredState = type === "creating" || restored.has(resource.urn);
    if (!concernsRestoredState || alreadyPending.has(describe(operation))) continue;
    const provider = providers.get(resource.provider ?? "");
    const reference = provider ? referenceTo(restoredProvider(provider)) : resource.provider;
    pendingOperations.push({ type, resource: rewriteReferences({ ...resource, provider: reference }, ifRestored) });
  }
  return { resources, pendingOperations };
}
