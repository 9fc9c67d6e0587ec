// A closure that reaches into Purlin's SDK is written as if it had reached into the published one. That SDK's code
// is made to be captured, and the text stays what Pulumi has deployed.
import * as asset from "../asset/index.js";
import * as config from "../config.js";
import * as errors from "../errors.js";
import * as iterable from "../iterable.js";
import * as log from "../log/index.js";
import * as combine from "../output/combine.js";
import * as outputs from "../output/index.js";
import * as resources from "../resource/index.js";
import * as runtimeConfig from "../runtime/config.js";
import * as settings from "../runtime/settings.js";
import * as utils from "../utils.js";
import type { PublishedSdk } from "./published-sdk.js";

type Members = Record<string, unknown>;

type Path = readonly string[];

/** Set on the package's entry, and not on a module that exports all of it again. */
const IS_ENTRY = Symbol.for("purlin.entry");

/** What the index exports, but for the parts that import this file. */
const INDEX = {
  ...config,
  ...errors,
  ...combine,
  ...outputs,
  ...resources,
  getOrganization: settings.getOrganization,
  getProject: settings.getProject,
  getStack: settings.getStack,
  asset,
  iterable,
  log,
  runtime: { ...settings, ...runtimeConfig },
  utils,
};

/** The published SDK's own fields of a resource, in the order in which it sets them. */
const FIRST_FIELDS = [
  "__pulumiResource",
  "__pulumiType",
  "__transformations",
  "__name",
  "__providers",
  "__parentResource",
  "__prov",
  "__protect",
  "__version",
  "__pluginDownloadURL",
  "__aliases",
];

// Tells the serializer that no class of resources can be used in a cloud function.
Object.assign(resources.Resource, { doNotCapture: true });

function hasMembers(value: unknown): value is Members {
  return typeof value === "function" || (typeof value === "object" && value !== null);
}

/** Each module, function, class, prototype and method of the SDK, with the shortest way to it from the index. */
function listExports(): Map<unknown, Path> {
  const paths = new Map<unknown, Path>([[INDEX, []]]);
  for (const [owner, path] of paths) {
    const isPrototype = path.at(-1) === "prototype";
    const keys = typeof owner === "function" ? ["prototype"] : Object.getOwnPropertyNames(owner);
    for (const key of keys) {
      // A prototype's getters need an instance.
      const member: unknown = isPrototype
        ? Object.getOwnPropertyDescriptor(owner, key)?.value
        : (owner as Members)[key];
      if (hasMembers(member) && !paths.has(member)) paths.set(member, [...path, key]);
    }
  }
  return paths;
}

const EXPORTS = listExports();

function pathTo(value: Members): Path | undefined {
  if (Object.hasOwn(value, IS_ENTRY)) return [];
  const isRuntime = Object.hasOwn(value, "serializeFunction") && value.getConfig === runtimeConfig.getConfig;
  return isRuntime ? ["runtime"] : EXPORTS.get(value);
}

function inPublishedLayout(resource: Members): object {
  const fields = Object.getOwnPropertyDescriptors(resource);
  // Ours share these with their parent. There each has its own, and the text shows which objects are the same.
  for (const key of ["__providers", "__transformations"]) {
    const shared = resource[key];
    if (hasMembers(shared)) fields[key]!.value = Array.isArray(shared) ? [...shared] : { ...shared };
  }
  const own = Reflect.ownKeys(fields).flatMap((key) => (key === "__remote" ? ["__registered", key] : [key]));
  const keys = [...FIRST_FIELDS, ...own].filter((key) => key in fields);
  const kept = keys.filter((key) => !String(key).startsWith("__purlin"));
  const ordered = Object.fromEntries(kept.map((key) => [key, fields[key as string]!]));
  return Object.create(Object.getPrototypeOf(resource) as object, ordered) as object;
}

/** Gives one counterpart for each value, since the serializer tells values apart by identity. */
export function counterpartsIn(published: PublishedSdk): (value: unknown) => unknown {
  const copies = new Map<object, object>();
  return (value) => {
    if (!hasMembers(value)) return value;
    const path = pathTo(value);
    if (path) return path.reduce<unknown>((owner, key) => (owner as Members)?.[key], published.index) ?? value;
    if (!(value instanceof resources.Resource && Object.hasOwn(value, "__pulumiResource"))) return value;
    if (!copies.has(value)) copies.set(value, inPublishedLayout(value));
    return copies.get(value);
  };
}
