// What one migration may make of the resources that it was given. It calls no provider, so no object may change hands.
import { createUrn, splitUrn, urnName, type Urn } from "@purlin/protocol/urn";
import { isProvider, type ResourceState } from "@purlin/state/snapshot";
import { append, closure } from "../planner/graph.js";
import { isUnchanged } from "../planner/unchanged.js";
import { refusal } from "./refusal.js";
import { followSuccessors, type Successors } from "./successors.js";

/** A resource and all below it. */
export interface Subtree {
  /** The root comes first. */
  readonly resources: readonly ResourceState[];
  readonly successors: Successors;
}

/** These say which object a resource stands for, and how far its life has come. */
const IDENTITY = ["custom", "id", "provider", "extensionRef", "external", "pendingReplacement", "taint"] as const;
const SAFEGUARDS = ["protect", "retainOnDelete"] as const;
/** What only the engine may set. */
const ENGINE_FIELDS = ["delete", "viewOf", "aliases", "pendingReplacement", "taint"] as const;

/** The result, with its references to what it has renamed or merged made good. Throws if it breaks a rule. */
export function accountFor(
  given: readonly ResourceState[],
  returned: readonly ResourceState[],
  named: Readonly<Record<string, string>>,
): Subtree {
  const successors = resolveSuccessors(given, indexByUrn(returned), named);
  const predecessors = new Map<Urn, ResourceState[]>();
  for (const old of given) append(predecessors, successors.get(old.urn)?.urn ?? old.urn, old);

  const resources = returned.map((state) => {
    const origins = originsOf(state, predecessors.get(state.urn) ?? [], given);
    checkAgainstOrigins(state, origins);
    return followSuccessors(withHiddenFields(state, origins), successors);
  });
  const [oldRoot] = given as [ResourceState];
  const root = resources.find(({ urn }) => urn === (successors.get(oldRoot.urn) ?? oldRoot).urn)!;
  checkTree(resources, root, given);
  return { resources: [root, ...resources.filter((state) => state !== root)], successors };
}

function indexByUrn(returned: readonly ResourceState[]): Map<string, ResourceState> {
  const byUrn = new Map<string, ResourceState>();
  for (const state of returned) {
    if (byUrn.has(state.urn)) throw refusal(`returned ${state.urn} twice`);
    byUrn.set(state.urn, state);
  }
  return byUrn;
}

function resolveSuccessors(
  given: readonly ResourceState[],
  returned: ReadonlyMap<string, ResourceState>,
  named: Readonly<Record<string, string>>,
): Successors {
  const givenUrns = new Set<string>(given.map(({ urn }) => urn));
  const successors = new Map<Urn, ResourceState>();
  for (const [from, to] of Object.entries(named)) {
    if (!givenUrns.has(from)) throw refusal(`names a successor of ${from}, which it was not given`);
    if (returned.has(from)) throw refusal(`returned ${from}, and names a successor of it too`);
    const successor = returned.get(to);
    if (!successor) throw refusal(`names ${to} as a successor, but did not return it`);
    successors.set(from as Urn, successor);
  }
  const lost = given.find(({ urn }) => !returned.has(urn) && !successors.has(urn));
  if (lost) throw refusal(`left out ${lost.urn}`, "Return it in `newState`, or map it to another in `successors`.");
  return successors;
}

/** A resource that was split off from another has no predecessor, and is known by its object. */
function originsOf(
  state: ResourceState,
  predecessors: readonly ResourceState[],
  given: readonly ResourceState[],
): readonly ResourceState[] {
  if (!state.custom || predecessors.some(({ custom }) => custom)) return predecessors;
  const sharers = given.filter((old) => old.custom && old.id === state.id && old.provider === state.provider);
  if (sharers.length > 0) return [...predecessors, ...sharers];
  throw refusal(
    `returned ${state.urn}, whose ID and provider are those of no resource that it was given`,
    "To adopt an object, use the option `import`.",
  );
}

function isSet(value: unknown): boolean {
  return Array.isArray(value) ? value.length > 0 : Boolean(value);
}

function checkAgainstOrigins(state: ResourceState, origins: readonly ResourceState[]): void {
  for (const origin of origins.filter(({ custom }) => custom)) {
    const changed = IDENTITY.find((field) => (origin[field] || undefined) !== (state[field] || undefined));
    if (changed) throw refusal(`changed "${changed}" from ${origin.urn} to ${state.urn}`, "Keep that field as it is.");
  }
  const safeguard = SAFEGUARDS.find((field) => Boolean(state[field]) !== origins.some((origin) => origin[field]));
  if (safeguard) {
    throw refusal(`changed "${safeguard}" of ${state.urn}`, "Set it where a predecessor has it, and nowhere else.");
  }
  const isInvented = (field: (typeof ENGINE_FIELDS)[number]): boolean =>
    isSet(state[field]) && !origins.some((origin) => isSet(origin[field]));
  const isUnknown = (field: string): boolean => !origins.some(({ unknownFields = {} }) => field in unknownFields);
  const stray = ENGINE_FIELDS.find(isInvented) ?? Object.keys(state.unknownFields ?? {}).find(isUnknown);
  if (stray) throw refusal(`gave ${state.urn} the field "${stray}", which it cannot set`);
  checkProvider(state, origins);
}

/** A provider is a running plugin, which a change of the state would not reach. */
function checkProvider(state: ResourceState, origins: readonly ResourceState[]): void {
  if (![state, ...origins].some(isProvider)) return;
  const [origin] = origins;
  if (origin && origins.length === 1 && isUnchanged(origin, { ...state, parent: origin.parent })) return;
  throw refusal(`changed the provider ${(origins.find(isProvider) ?? state).urn}`, "Return providers as they are.");
}

/** A migration that is written for Pulumi's checkpoints knows nothing of these. */
function withHiddenFields(state: ResourceState, origins: readonly ResourceState[]): ResourceState {
  const origin = origins.find(({ custom }) => custom);
  return { ...state, extension: origin?.extension, idHoldsSecret: origin?.idHoldsSecret };
}

function checkTree(resources: readonly ResourceState[], root: ResourceState, given: readonly ResourceState[]): void {
  const [oldRoot] = given as [ResourceState];
  if (root.parent !== oldRoot.parent) throw refusal(`changed the parent of ${root.urn}`, "Use an alias for that.");
  const children = new Map<Urn | undefined, ResourceState[]>();
  for (const state of resources) append(children, state.parent, state);
  const inside = closure([root], ({ urn }) => children.get(urn) ?? []);
  const outsider = resources.find((state) => !inside.has(state));
  if (outsider) throw refusal(`returned ${outsider.urn}, whose parents do not lead to ${root.urn}`);

  const { stack, project } = splitUrn(oldRoot.urn);
  const givenTypes = new Map(given.map(({ urn, type }) => [urn, type]));
  for (const { urn, parent, type } of resources) {
    const expected = createUrn(stack, project, parent, type, urnName(urn));
    if (urn === expected || givenTypes.get(urn) === type) continue;
    throw refusal(`returned ${urn}, but a resource of its type and parent has the URN ${expected}`);
  }
}
