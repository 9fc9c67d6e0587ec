// JSON schemas of requests. Fields that they do not name are allowed, since each Pulumi release adds some.
import { ROLES } from "@purlin/state/service-api";

export type Schema = Readonly<Record<string, unknown>>;

export const text: Schema = { type: "string" };
export const flag: Schema = { type: "boolean" };
export const count: Schema = { type: "integer", minimum: 0, maximum: 2 ** 40 };
export const base64: Schema = { type: "string", pattern: "^[A-Za-z0-9+/]*={0,2}$" };
/** A number in a query. */
export const digits: Schema = { type: "string", pattern: "^\\d{0,7}$" };
/** A short text that is stored in a column of its own. */
export const label: Schema = { type: "string", pattern: "^\\P{Cc}{1,300}$" };
export const role: Schema = { type: "string", enum: ROLES };

/** Go writes an empty list, map or pointer as null. */
export const orNull = (schema: Schema): Schema => ({ ...schema, nullable: true });
export const listOf = (items: Schema): Schema => ({ type: "array", items });
export const mapOf = (values: Schema): Schema => ({ type: "object", additionalProperties: values });

export function object(required: Record<string, Schema> = {}, optional: Record<string, Schema> = {}): Schema {
  return { type: "object", required: Object.keys(required), properties: { ...required, ...optional } };
}

/** For our own routes, where a misspelt `stacks` must not widen a right to every stack. */
export function exactly(required: Record<string, Schema>, optional: Record<string, Schema> = {}): Schema {
  return { ...object(required, optional), additionalProperties: false };
}

const anyMap = orNull(object());
const urns = orNull(listOf(text));

const resource = object(
  { urn: { type: "string", pattern: "^urn:pulumi:" }, type: text },
  {
    id: text,
    inputs: anyMap,
    outputs: anyMap,
    parent: text,
    provider: text,
    dependencies: urns,
    propertyDependencies: orNull(mapOf(urns)),
    deletedWith: text,
    replaceWith: urns,
    viewOf: text,
    aliases: urns,
  },
);
const operation = object({ type: text, resource });
const secretsProvider = orNull(object({ type: text }, { state: anyMap }));
const snippets = orNull(listOf(object()));

const deployment = object(
  {},
  {
    manifest: object(),
    secrets_providers: secretsProvider,
    resources: orNull(listOf(resource)),
    pending_operations: orNull(listOf(operation)),
    extensions: anyMap,
    snippets,
  },
);

export const state = object(
  { version: { type: "integer", minimum: 3, maximum: 4 }, deployment },
  { features: orNull(listOf(text)) },
);

const target = orNull({ type: "integer" });

export const journalEntry = object(
  { kind: { type: "integer", minimum: 0, maximum: 9 }, sequenceID: count },
  {
    version: { type: "integer", maximum: 1 },
    operationID: { type: "integer" },
    removeOld: target,
    removeNew: target,
    deleteOld: target,
    deleteNew: target,
    pendingReplacementOld: target,
    pendingReplacementNew: target,
    state: orNull(resource),
    operation: orNull(operation),
    secretsProvider,
    newSnapshot: orNull(deployment),
    snippets,
    extensionRef: text,
    extension: object(),
  },
);

export const tags = mapOf(text);
export const counts = orNull(mapOf(count));
export const environment = orNull(mapOf(text));
export const config = orNull(mapOf(object({ string: text }, { secret: flag, object: flag })));

const recordFields = { kind: label, result: text, startTime: count };
const recordExtras = { message: text, environment, config, resourceChanges: counts };

export const record = exactly(recordFields, recordExtras);
export const pastUpdate = object({ ...recordFields, version: count, endTime: count }, recordExtras);
