import type { Urn } from "@purlin/protocol/urn";
import * as wire from "@purlin/protocol/values";
import type { PropertyMap, PropertyValue } from "@purlin/protocol/values";
import { Archive, Asset } from "../asset/index.js";
import { errorAt } from "../describe-error.js";
import { builtInKind, hasMarker, isThenable, setEntry } from "../markers.js";
import { holdsNotice, NOTICE_FIX, NOTICE_PROBLEM } from "../output/notice.js";
import { isOutput, originOf, stateOf } from "../output/output.js";
import type { OutputState } from "../output/state.js";
import type { OutputInstance } from "../output/types.js";
import { isUnknown } from "../output/unknown.js";
import { dependencyUrns } from "../registration/dependencies.js";
import type { CustomResource, Resource } from "../resource/resource.js";
import { currentScope } from "../scope/current.js";
import type { Task } from "../scope/work.js";
import { nestingProblem, quoteTrail, step, type Trail } from "../trail.js";
import { inOrder } from "./in-order.js";

export interface SerializeMode {
  /** Sends Outputs as `OutputValue`s, with their dependencies. */
  readonly keepOutputValues?: boolean;
  /** A resource passed as a value is not a dependency. A remote component would otherwise wait for its children. */
  readonly referencesAreFree?: boolean;
  /** Leaves out what cannot be sent, in place of failing. A local component's arguments are only a record. */
  readonly lenient?: boolean;
}

export interface SerializedProperties {
  readonly properties: PropertyMap;
  /** For each property that is sent, the resources that it derives from. */
  readonly dependencies: ReadonlyMap<string, ReadonlySet<Resource>>;
}

interface Walk extends SerializeMode {
  readonly task: Task;
  readonly found: Set<Resource>;
}

type Result = PropertyValue | undefined;

const CONVERSIONS: Readonly<Record<string, string>> = {
  Map: "Pass Object.fromEntries(map).",
  Set: "Pass [...set].",
  Date: "Pass date.toISOString() or date.getTime().",
  Uint8Array: 'Pass text, such as buffer.toString("base64").',
  URL: "Pass url.href.",
  RegExp: "Pass pattern.source.",
  bigint: "Pass String(value) or Number(value).",
};

/** Written out, because spreading makes a slow object, and there is one for each property. */
function startWalk(
  { keepOutputValues, referencesAreFree, lenient }: SerializeMode,
  task: Task,
  found: Set<Resource>,
): Walk {
  return { keepOutputValues, referencesAreFree, lenient, task, found };
}

function refuse(walk: Walk, trail: Trail | undefined, problem: string, fix?: string): undefined {
  if (walk.lenient) return undefined;
  const place = trail ? `The property ${quoteTrail(trail)} of ${walk.task.label}` : `The value of ${walk.task.label}`;
  throw errorAt(walk.task.site ?? new Error(), [`${place} ${problem}.`, ...(fix ? [fix] : [])].join("\n"));
}

function refuseKind(walk: Walk, trail: Trail | undefined, kind: string): undefined {
  const article = /^[AEIO]/.test(kind) ? "an" : "a";
  const fix = CONVERSIONS[kind] ?? "Pass text, numbers, booleans, arrays and plain objects.";
  return refuse(walk, trail, `is ${article} ${kind}, which cannot be sent to the engine`, fix);
}

function describePlace(trail: Trail | undefined): string {
  return trail ? `its property ${quoteTrail(trail)}` : "its value";
}

async function awaitOutput(
  output: OutputInstance<unknown>,
  trail: Trail | undefined,
  walk: Walk,
): Promise<OutputState> {
  walk.task.waitFor(describePlace(trail), originOf(output));
  const state = await stateOf(output);
  if (state.failure) throw state.failure;
  return state;
}

async function serializeOutput(output: OutputInstance<unknown>, trail: Trail | undefined, walk: Walk): Promise<Result> {
  const { value, known, secret, dependencies } = await awaitOutput(output, trail, walk);
  const found = walk.keepOutputValues ? new Set<Resource>() : walk.found;
  for (const resource of dependencies) found.add(resource);
  const inner = startWalk({ lenient: walk.lenient }, walk.task, found);
  const content = known ? await serialize(value, trail, inner) : wire.UNKNOWN;
  if (walk.keepOutputValues) {
    for (const resource of found) walk.found.add(resource);
    const urns = await dependencyUrns(found, walk.task);
    return new wire.OutputValue(content ?? null, secret, urns as Urn[]);
  }
  return secret ? wire.makeSecret(content ?? null) : content;
}

async function serializeResource(resource: Resource, trail: Trail | undefined, walk: Walk): Promise<Result> {
  if (!walk.referencesAreFree) walk.found.add(resource);
  const urn = (await awaitOutput(resource.urn, trail, walk)).value as Urn;
  const idOutput = hasMarker(resource, "__pulumiCustomResource") ? (resource as CustomResource).id : undefined;
  if (!idOutput) return new wire.ResourceReference(urn);
  const id = await awaitOutput(idOutput, trail, walk);
  const reference = new wire.ResourceReference(urn, id.known ? (id.value as string) : wire.UNKNOWN);
  return id.secret ? wire.makeSecret(reference) : reference;
}

async function serializeBlob(blob: Asset | Archive, trail: Trail | undefined, walk: Walk): Promise<Result> {
  const { text, path, uri, assets } = blob as Record<string, unknown> & typeof blob;
  const given = await serializeMap({ text, path, uri, assets }, trail, { ...walk, keepOutputValues: false });
  if (wire.containsUnknown(given)) return wire.UNKNOWN;
  const signature = Asset.isInstance(blob) ? wire.ASSET_SIGNATURE : wire.ARCHIVE_SIGNATURE;
  const fields = { ...(wire.revealSecrets(given) as PropertyMap), [wire.SIGNATURE_KEY]: signature };
  try {
    const value = wire.fromSignatureForm(fields);
    return wire.containsSecret(given) ? wire.makeSecret(value) : value;
  } catch {
    return refuse(walk, trail, "is an asset or archive made from a value of the wrong type");
  }
}

function serializeList(list: readonly unknown[], trail: Trail | undefined, walk: Walk): Result | Promise<Result> {
  const items: PropertyValue[] = [];
  const pending = inOrder(
    list.length,
    (index) => serialize(list[index], step(trail, list, index), walk),
    (item) => items.push(item ?? null),
  );
  return pending?.then(() => items) ?? items;
}

function serializeMap(map: object, trail: Trail | undefined, walk: Walk): PropertyMap | Promise<PropertyMap> {
  const members: Record<string, PropertyValue> = {};
  const entries = Object.entries(map);
  if (entries.some(([key]) => holdsNotice(key))) refuse(walk, trail, NOTICE_PROBLEM, NOTICE_FIX);
  const pending = inOrder(
    entries.length,
    (index) => serialize(entries[index]![1], step(trail, map, entries[index]![0]), walk),
    (member, index) => member !== undefined && setEntry(members, entries[index]![0], member),
  );
  return pending?.then(() => members) ?? members;
}

async function serializePromised(promise: PromiseLike<unknown>, trail: Trail | undefined, walk: Walk): Promise<Result> {
  walk.task.waitFor(describePlace(trail));
  return serialize(await currentScope().work.follow(promise), trail, walk);
}

function serializeObject(value: object, trail: Trail | undefined, walk: Walk): Result | Promise<Result> {
  if (isOutput(value)) return serializeOutput(value, trail, walk);
  if (isThenable(value)) return serializePromised(value, trail, walk);
  if (isUnknown(value)) return wire.UNKNOWN;
  if (hasMarker(value, "__pulumiResource")) return serializeResource(value as Resource, trail, walk);
  const problem = nestingProblem(trail, value);
  if (problem) return refuse(walk, trail, problem);
  if (Asset.isInstance(value) || Archive.isInstance(value)) return serializeBlob(value, trail, walk);
  if (Array.isArray(value)) return serializeList(value, trail, walk);
  const kind = builtInKind(value);
  // A module's namespace holds its exports as properties, like any object.
  if (kind !== "Object" && kind !== "Module") return refuseKind(walk, trail, kind);
  const members = serializeMap(value, trail, walk);
  // Mocks are handed secrets in their written form, and hand them back.
  return wire.SIGNATURE_KEY in value ? Promise.resolve(members).then(wire.fromSignatureForm) : members;
}

/** Makes a promise only where there is something to wait for. */
function serialize(value: unknown, trail: Trail | undefined, walk: Walk): Result | Promise<Result> {
  switch (typeof value) {
    case "undefined":
    case "function":
      return undefined;
    case "boolean":
      return value;
    case "string":
      if (holdsNotice(value)) return refuse(walk, trail, NOTICE_PROBLEM, NOTICE_FIX);
      return wire.isUnknownText(value) ? wire.UNKNOWN : value;
    case "number":
      return Number.isFinite(value) ? value : refuse(walk, trail, `is ${value}, which state cannot hold`);
    case "object":
      return value === null ? null : serializeObject(value, trail, walk);
    default:
      return refuseKind(walk, trail, typeof value);
  }
}

/** Awaits every promise and Output. Throws the `Failure` of an Output that failed. */
export async function serializeValue(
  value: unknown,
  task: Task,
  mode: SerializeMode = {},
  found: Set<Resource> = new Set(),
): Promise<Result> {
  return serialize(value, undefined, startWalk(mode, task, found));
}

export async function serializeProperties(
  inputs: object,
  task: Task,
  mode: SerializeMode = {},
  skipped: readonly string[] = [],
): Promise<SerializedProperties> {
  const properties: Record<string, PropertyValue> = {};
  const dependencies = new Map<string, Set<Resource>>();
  for (const [key, given] of Object.entries(inputs)) {
    if (given === undefined || skipped.includes(key)) continue;
    const found = new Set<Resource>();
    const pending = serialize(given, step(undefined, inputs, key), startWalk(mode, task, found));
    const value = pending instanceof Promise ? await pending : pending;
    if (value === undefined) continue;
    setEntry(properties, key, value);
    dependencies.set(key, found);
  }
  return { properties, dependencies };
}
