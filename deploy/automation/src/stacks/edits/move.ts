import { createUrn, rootStackUrn, ROOT_STACK_TYPE, urnName, type Urn } from "@purlin/protocol/urn";
import { isByteString, someValue, valuesEqual } from "@purlin/protocol/values";
import { isProvider, referenceTo, rewriteReferences, sortResources } from "@purlin/state/snapshot";
import type { ResourceState, Snapshot } from "@purlin/state/snapshot";
import { UserError } from "../../error-codes.js";
import { findUrns, urnList } from "./find.js";
import { rewriteUrns } from "./rename.js";

export interface MoveOptions {
  readonly urns: readonly string[];
  readonly includeParents?: boolean;
  /** Of the destination. */
  readonly stack: string;
  readonly project: string;
}

export interface Move {
  readonly source: Snapshot;
  readonly destination: Snapshot;
  readonly moved: readonly { readonly from: Urn; readonly to: Urn }[];
  /** Dependencies that now cross from one stack to the other, and so were dropped. Both are URNs in the source. */
  readonly cut: readonly { readonly dependent: Urn; readonly dependency: Urn }[];
}

const isRoot = ({ type, parent }: ResourceState): boolean => type === ROOT_STACK_TYPE && !parent;

interface Selection {
  /** These leave the source. */
  readonly moving: ReadonlySet<Urn>;
  /** Parents that have no object and that the source still needs. They end up in both stacks. */
  readonly copied: ReadonlySet<Urn>;
  /** Those, moved or copied, that go only because they are parents. */
  readonly parents: ReadonlySet<Urn>;
}

/** The named resources with their descendants, and their ancestors if asked. Providers and the root stack stay. */
function select(source: Snapshot, { urns, includeParents }: MoveOptions): Selection {
  const { resources } = source;
  const moving = findUrns(source, urns);
  if (resources.some((resource) => isProvider(resource) && moving.has(resource.urn))) {
    throw new UserError("A provider cannot be moved by itself.", {
      code: "state/move-provider",
      fix: "Move its resources, and it is copied along with them.",
    });
  }
  for (const { urn, parent } of resources) {
    if (parent && moving.has(parent)) moving.add(urn);
  }
  for (const resource of resources) {
    if (isRoot(resource) || isProvider(resource)) moving.delete(resource.urn);
  }

  const [copied, parents] = [new Set<Urn>(), new Set<Urn>()];
  const [parentsOfTaken, parentsOfLeft] = [new Set<Urn | undefined>(), new Set<Urn | undefined>()];
  for (const resource of includeParents ? resources.toReversed() : []) {
    const { urn, parent, custom } = resource;
    if (parentsOfTaken.has(urn) && !moving.has(urn) && !isRoot(resource)) {
      const staysToo = isProvider(resource) || (!custom && parentsOfLeft.has(urn));
      (staysToo ? copied : moving).add(urn);
      parents.add(urn);
    }
    if (moving.has(urn) || copied.has(urn)) parentsOfTaken.add(parent);
    if (!moving.has(urn)) parentsOfLeft.add(parent);
  }
  return { moving, copied, parents };
}

/** The snippet that such a resource points at is a part of the source's state. */
function refuseUnsupported({ resources }: Snapshot, moving: ReadonlySet<Urn>): void {
  const tied = resources.filter(({ urn, unknownFields }) => moving.has(urn) && unknownFields?.snippetID);
  if (tied.length === 0) return;
  throw new UserError(`These belong to a snippet:${urnList(tied.map(({ urn }) => urn))}`, {
    code: "state/unsupported",
    fix: "Move them with Pulumi.",
  });
}

/** The destination would lack the feature flag that keeps an older Pulumi from corrupting them. */
function refuseByteStrings(arriving: readonly ResourceState[]): void {
  const holders = arriving.filter(({ inputs, outputs, replacementTrigger = null }) =>
    someValue([inputs, outputs, replacementTrigger], isByteString),
  );
  if (holders.length === 0) return;
  const names = holders.map(({ urn }) => urnName(urn)).join(", ");
  throw new UserError(`These have a text value that is not UTF-8 (a byte string): ${names}.`, {
    code: "state/unsupported",
    fix: "Move them with Pulumi.",
  });
}

function refuseUnsettled(source: Snapshot, moving: ReadonlySet<Urn>): void {
  const unsettled = source.pendingOperations.map(({ resource }) => resource.urn).filter((urn) => moving.has(urn));
  if (unsettled.length === 0) return;
  throw new UserError(`An operation on these resources was interrupted:${urnList(unsettled)}`, {
    code: "state/pending-operations",
    fix: "Run `purlin refresh` on the source first.",
  });
}

function taken(urn: Urn, fix: string): UserError {
  return new UserError(`The destination already has ${urn}.`, { code: "state/name-taken", fix });
}

export function moveResources(source: Snapshot, destination: Snapshot, options: MoveOptions): Move {
  const { stack, project } = options;
  const { moving, copied, parents } = select(source, options);
  refuseUnsupported(source, moving);
  refuseUnsettled(source, moving);
  const sourceRoot = source.resources.find(isRoot)?.urn;
  const oldRoot = destination.resources.find(isRoot);
  const root = oldRoot ?? {
    urn: rootStackUrn(stack, project),
    type: ROOT_STACK_TYPE,
    custom: false,
    inputs: {},
    outputs: {},
  };
  const present = new Map(destination.resources.filter((entry) => !entry.delete).map((entry) => [entry.urn, entry]));
  const usedProviders = new Set(source.resources.filter(({ urn }) => moving.has(urn)).map(({ provider }) => provider));

  const newUrns = new Map<Urn, Urn>();
  const newProviders = new Map<string | undefined, string>();
  const cut = new Map<string, Move["cut"][number]>();
  const keepOnly = (resource: ResourceState, keep: (urn: Urn) => boolean): ResourceState =>
    rewriteReferences(resource, (dependency, kind) => {
      if (keep(dependency) || kind === "provider") return dependency;
      if (kind !== "parent") cut.set(`${resource.urn}\n${dependency}`, { dependent: resource.urn, dependency });
      return undefined;
    });

  const arriving: ResourceState[] = oldRoot ? [] : [root];
  for (const resource of source.resources) {
    const isCopied = copied.has(resource.urn) || (isProvider(resource) && usedProviders.has(referenceTo(resource)));
    if (!moving.has(resource.urn) && !isCopied) continue;
    const parent = resource.parent ? (newUrns.get(resource.parent) ?? root.urn) : undefined;
    const urn = createUrn(stack, project, parent, resource.type, urnName(resource.urn));
    newUrns.set(resource.urn, urn);

    const twin = present.get(urn);
    // An earlier move may have copied the component that this one takes for a parent.
    const isSharedParent = twin && !twin.custom && !resource.custom && parents.has(resource.urn);
    if (twin && !isCopied && !isSharedParent) throw taken(urn, "Rename one of the two with `purlin state rename`.");
    if (twin?.custom && twin.id !== resource.id && !valuesEqual(twin.inputs, resource.inputs)) {
      throw taken(urn, "Its settings differ from those of the provider in the source. Make the two agree first.");
    }
    if (isProvider(resource)) newProviders.set(referenceTo(resource), referenceTo(twin ?? { ...resource, urn }));
    if (twin) continue;
    const connected = keepOnly(resource, (target) => newUrns.has(target));
    const renamed = rewriteUrns(connected, (target) => newUrns.get(target) ?? target);
    arriving.push({ ...renamed, parent, provider: newProviders.get(resource.provider), aliases: undefined });
  }
  refuseByteStrings(arriving);

  const staying = source.resources
    .filter(({ urn }) => !moving.has(urn))
    .map((resource) => ({
      ...keepOnly(resource, (target) => !moving.has(target)),
      parent: resource.parent && moving.has(resource.parent) ? sourceRoot : resource.parent,
    }));
  return {
    source: { ...source, resources: staying },
    destination: { ...destination, resources: sortResources([...destination.resources, ...arriving]).resources },
    moved: [...moving].map((from) => ({ from, to: newUrns.get(from)! })),
    cut: [...cut.values()],
  };
}
