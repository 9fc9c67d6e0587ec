// Pulumi's deployment format, written as version 3 or 4, and read from version 1 on.
import { createHash } from "node:crypto";
import { keyIdentity } from "@purlin/protocol/secrets-providers";
import { isObject, isUserError, PULUMI_VERSION, type JsonObject } from "@purlin/support";
import type { ExportedDeployment, Migration } from "../backend/model.js";
import { UserError } from "../error-codes.js";
import type { SecretsProvider } from "../secrets/model.js";
import { EMPTY_SNAPSHOT, type OperationType, type ResourceState, type Snapshot } from "../snapshot/index.js";
import { listExtensions, withListedExtension, withoutExtension } from "./extensions.js";
import { markedProvider, unmarkedProvider } from "./migration.js";
import { decodeResource, encodeResource } from "./resources.js";
import type { WriteSecret } from "./values.js";

export interface Deployment {
  readonly snapshot: Snapshot;
  readonly secretsProvider: SecretsProvider | undefined;
  readonly migration?: Migration;
  readonly manifest: Readonly<JsonObject>;
  /** Features and fields that Purlin does not act on, and writes back as they are. */
  readonly carried: { readonly features: readonly string[]; readonly fields: Readonly<JsonObject> };
}

/** Go's zero time, which stands for a stack that was never updated. */
const NEVER = "0001-01-01T00:00:00Z";

export const EMPTY_DEPLOYMENT: Deployment = {
  snapshot: EMPTY_SNAPSHOT,
  secretsProvider: undefined,
  manifest: { time: NEVER, magic: "", version: "" },
  carried: { features: [], fields: {} },
};

/** Version 4 is written only when one of these is in use, so that older Pulumi releases can read the rest. */
const RESOURCE_FEATURES: Readonly<Record<string, (resource: ResourceState) => unknown>> = {
  extensionParameterization: ({ extensionRef }) => extensionRef,
  hooks: ({ resourceHooks }) => Object.keys(resourceHooks ?? {}).length,
  refreshBeforeUpdate: ({ refreshBeforeUpdate }) => refreshBeforeUpdate,
  replaceWith: ({ replaceWith }) => replaceWith?.length,
  taint: ({ taint }) => taint,
  views: ({ viewOf }) => viewOf,
};
const CARRIED_FEATURES = ["byteString", "snippets-prototype"];
const VERSIONS = [1, 2, 3, 4];
const OPERATION_TYPES: readonly unknown[] = ["creating", "updating", "deleting", "reading", "importing"];

export function manifestAt(time: Date): JsonObject {
  const version = `v${PULUMI_VERSION}`;
  return { time: time.toISOString(), magic: createHash("sha256").update(version).digest("hex"), version };
}

export function updatedAt({ manifest }: Deployment): Date | undefined {
  const time = typeof manifest.time === "string" ? Date.parse(manifest.time) : NaN;
  return time > 0 ? new Date(time) : undefined;
}

function damaged(problem: string): UserError {
  return new UserError(problem, { code: "state/damaged" });
}

function checkVersion(version: unknown, features: readonly unknown[]): void {
  const code = "state/unsupported";
  if (typeof version !== "number" || version < 1) throw damaged('Its "version" must be a number from 1 to 4.');
  const fix = "Upgrade Purlin, or use the tool that wrote it.";
  if (!VERSIONS.includes(version)) {
    throw new UserError(`The state has format version ${version}, and Purlin reads 1 to 4.`, { code, fix });
  }
  const known: readonly unknown[] = [...Object.keys(RESOURCE_FEATURES), ...CARRIED_FEATURES];
  const unknown = features.filter((feature) => !known.includes(feature));
  if (unknown.length > 0) {
    throw new UserError(`The state uses features that Purlin does not know: ${unknown.join(", ")}.`, { code, fix });
  }
}

function decodeList<Item>(name: string, list: unknown, decode: (json: unknown) => Item): Item[] {
  if (list === undefined || list === null) return [];
  if (!Array.isArray(list)) throw damaged(`"${name}" must be a list.`);
  return list.map((json: unknown, index) => {
    try {
      return decode(json);
    } catch (error) {
      if (!isUserError(error)) throw error;
      const urn = isObject(json) && typeof json.urn === "string" ? ` (${json.urn})` : "";
      throw damaged(`${name}[${index}]${urn} is not valid. ${error.problem}`);
    }
  });
}

function decodeProvider(json: unknown): SecretsProvider | undefined {
  if (json === undefined || json === null) return undefined;
  if (!isObject(json) || typeof json.type !== "string") throw damaged('"secrets_providers" has no "type".');
  return json.type ? { type: json.type, state: isObject(json.state) ? json.state : undefined } : undefined;
}

/** Before version 3, nothing said which input has which dependency, so each has all. Nor is `defaults` used now. */
function upgradeResource(resource: ResourceState): ResourceState {
  const { dependencies = [], inputs } = resource;
  const propertyDependencies = Object.fromEntries(Object.keys(inputs).map((name) => [name, dependencies]));
  return { ...resource, propertyDependencies, unknownFields: undefined };
}

/** `envelope` has the version and the features. Secrets come back sealed. */
export function decodeDeployment(envelope: Readonly<JsonObject>, json: unknown): Deployment {
  const features = decodeList("features", envelope.features, String);
  checkVersion(envelope.version, features);
  if (json === undefined || json === null) return EMPTY_DEPLOYMENT;
  if (!isObject(json)) throw damaged("The deployment must be an object.");
  const { manifest, secrets_providers, resources, pending_operations, extensions, ...fields } = json;
  const { provider, migration } = unmarkedProvider(secrets_providers);
  const secretsProvider = decodeProvider(provider);
  const identity = keyIdentity(secretsProvider);
  const readResource = (resource: unknown): ResourceState => {
    const decoded = withListedExtension(decodeResource(resource, identity), extensions);
    return Number(envelope.version) < 3 ? upgradeResource(decoded) : decoded;
  };
  const snapshot: Snapshot = {
    resources: decodeList("resources", resources, readResource),
    pendingOperations: decodeList("pending_operations", pending_operations, (operation) => {
      if (!isObject(operation) || !OPERATION_TYPES.includes(operation.type)) throw damaged('It has no known "type".');
      return { type: operation.type as OperationType, resource: readResource(operation.resource) };
    }),
  };
  return {
    snapshot,
    secretsProvider,
    ...(migration && { migration }),
    manifest: isObject(manifest) ? manifest : EMPTY_DEPLOYMENT.manifest,
    carried: { features: features.filter((feature) => CARRIED_FEATURES.includes(feature)), fields },
  };
}

function unlessEmpty<Item>(list: Item[]): Item[] | undefined {
  return list.length > 0 ? list : undefined;
}

export function encodeDeployment(source: Deployment, writeSecret: WriteSecret): ExportedDeployment {
  const { resources, pendingOperations } = source.snapshot;
  const inUse = Object.keys(RESOURCE_FEATURES).filter((feature) => resources.some(RESOURCE_FEATURES[feature]!));
  const features = [...inUse, ...source.carried.features].sort();
  const operations = pendingOperations.map(({ type, resource }) => ({
    resource: encodeResource(withoutExtension(resource), writeSecret),
    type,
  }));
  const deployment = {
    manifest: source.manifest,
    secrets_providers: markedProvider(source.secretsProvider, source.migration),
    resources: unlessEmpty(resources.map((resource) => encodeResource(withoutExtension(resource), writeSecret))),
    pending_operations: unlessEmpty(operations),
    extensions: listExtensions(source.snapshot),
    ...source.carried.fields,
  };
  return features.length > 0 ? { version: 4, features, deployment } : { version: 3, deployment };
}
