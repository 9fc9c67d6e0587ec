// What happens inside a resource's constructor. The rest of its registration is asynchronous.
import { ResourceError } from "../errors.js";
import { hasMarker } from "../markers.js";
import type { Inputs } from "../output/types.js";
import type { ComponentResourceOptions, CustomResourceOptions, ResourceTransformation } from "../resource/options.js";
import { packageOfToken, providersByPackage, providersForChildren } from "../resource/providers.js";
import type { Resource } from "../resource/resource.js";
import { aliasToUrn } from "../resource/urns.js";
import { currentScope } from "../scope/current.js";
import { refuseInMigration } from "../scope/in-migration.js";
import type { Scope } from "../scope/scope.js";
import { tellIfStray } from "../scope/strays.js";
import { register } from "./register.js";

export interface Declaration {
  readonly type: string;
  readonly name: string;
  readonly custom: boolean;
  readonly remote: boolean;
  readonly props: Inputs;
  readonly opts: CustomResourceOptions & ComponentResourceOptions;
  readonly packageRef: Promise<string | undefined> | undefined;
}

const SERIAL = Symbol.for("purlin.resourceSerial");
const ROOTLESS = Symbol.for("purlin.rootlessTransformations");

/** The stack's transformations where there is no root resource to hold them, as under mocks. */
export function rootlessTransformations(scope: Scope): ResourceTransformation[] {
  return scope.local(ROOTLESS, () => []);
}

function isResource(value: unknown): value is Resource {
  return hasMarker(value, "__pulumiResource");
}

function checkIdentity({ type, name, opts }: Declaration): void {
  if (opts.parent && !isResource(opts.parent)) throw new Error(`The parent of "${name}" is not a resource.`);
  if (!type) throw new ResourceError("Missing resource type argument", opts.parent);
  if (!name) throw new ResourceError(`Missing resource name argument for a resource of type ${type}`, opts.parent);
  if (typeof name !== "string") {
    const fix = "A name must be known before anything is deployed, so it cannot be an Output or a promise.";
    throw new ResourceError(`The name of a resource of type ${type} is not a string.\n${fix}`, opts.parent);
  }
}

function checkMigrations(name: string, { stateMigrations, id, urn, parent }: Declaration["opts"]): void {
  const migrations: unknown = stateMigrations ?? [];
  if (!Array.isArray(migrations) || migrations.some((migration) => typeof migration !== "function")) {
    throw new ResourceError(`The option "stateMigrations" of "${name}" must be a list of functions.`, parent);
  }
  if (migrations.length > 0 && id && !urn) {
    throw new ResourceError(`"${name}" is only read, so it cannot have the option "stateMigrations".`, parent);
  }
}

function checkOptions({ name, custom, opts }: Declaration): void {
  if (opts.id && !opts.urn && !custom) {
    throw new ResourceError(`"${name}" is a component, so it cannot be read with the 'id' option.`, opts.parent);
  }
  if (opts.import && typeof opts.import !== "string") {
    throw new ResourceError(`The option "import" of "${name}" must be a plain string.`, opts.parent);
  }
  checkMigrations(name, opts);
  for (const provider of [opts.provider, ...Object.values(opts.providers ?? {})]) {
    if (provider && !(isResource(provider) && typeof provider.getPackage === "function")) {
      throw new ResourceError(`A provider given to "${name}" is not a provider resource.`, opts.parent);
    }
  }
}

function transform(resource: Resource, declared: Declaration): Declaration {
  let current = declared;
  for (const transformation of resource.__transformations ?? []) {
    const { type, name, props, opts } = current;
    const result = transformation({ resource, type, name, props, opts });
    if (!result) continue;
    if (result.opts.parent !== opts.parent) throw new Error(`A transformation cannot change the parent of "${name}".`);
    current = { ...current, props: result.props, opts: result.opts };
  }
  return current;
}

/** Sets the providers that children inherit, and returns the options with what this resource inherits itself. */
function inherit(resource: Resource, parent: Resource | undefined, declared: Declaration): Declaration["opts"] {
  const opts = { ...declared.opts };
  opts.protect ??= parent?.__protect;
  const inherited = parent?.__providers ?? resource.__providers;
  const chosen = providersForChildren(opts);
  resource.__providers = chosen.length > 0 ? { ...inherited, ...providersByPackage(chosen) } : inherited;
  if (declared.custom || declared.remote) {
    opts.provider ??= resource.getProvider(declared.type);
    if (opts.provider?.getPackage() === packageOfToken(declared.type)) resource.__prov = opts.provider;
  }
  return opts;
}

export function startResource(resource: Resource, given: Declaration): void {
  const declared = { ...given, props: given.props ?? {}, opts: given.opts ?? {} };
  refuseInMigration("declare a resource");
  checkIdentity(declared);
  const scope = currentScope();
  tellIfStray(scope, declared.name);
  const parent = declared.opts.parent ?? scope.store.stackResource;
  const inherited = parent ? (parent.__transformations ?? []) : rootlessTransformations(scope);
  resource.__transformations = [...(declared.opts.transformations ?? []), ...inherited];
  const transformed = transform(resource, declared);
  checkOptions(transformed);
  const { type, name } = transformed;
  const opts = inherit(resource, parent, transformed);
  resource.__name = name;
  resource.__purlinSerial = scope.local(SERIAL, () => ({ next: 0 })).next++;
  resource.__protect = opts.protect;
  resource.__version = opts.version;
  resource.__pluginDownloadURL = opts.pluginDownloadURL;
  resource.__aliases = (opts.aliases ?? []).map((alias) => aliasToUrn(alias, name, type, parent));
  register(scope, resource, parent, { ...transformed, opts });
  if (parent) {
    resource.__parentResource = parent;
    (parent.__childResources ??= new Set()).add(resource);
  }
}
