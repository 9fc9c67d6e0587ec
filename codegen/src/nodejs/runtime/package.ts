import type { ConfigDefinition, ResourceRow } from "./definitions.js";
import { defaultOf } from "./environment.js";
import { pulumi, settings } from "./globals.js";
import type { PackageRef, Values } from "./sdk.js";
import { loadIfInstalled, prepareField } from "./values.js";

export function getVersion(): string | undefined {
  return settings.version;
}

export function resourceOptsDefaults(): object {
  const { version, pluginDownloadURL, resourcePackages = [] } = settings;
  // Every request starts here. A resource in its answer arrives as a bare ID unless that resource's package is loaded.
  for (const name of resourcePackages) loadIfInstalled(name);
  return { ...(version && { version }), ...(pluginDownloadURL && { pluginDownloadURL }) };
}

export function getPackage(): PackageRef {
  return settings.parameterization && pulumi.runtime.registerPackage(settings.parameterization);
}

/** Each name stays a getter, because config values change between the stacks of one process. */
export function lazyExports(target: object, names: readonly string[], load: () => Values): void {
  let loaded: Values | undefined;
  for (const name of names) defineGetter(target, name, () => (loaded ??= load())[name]);
}

export function defineGetter(target: object, name: string, get: () => unknown): void {
  const shared = { enumerable: true, configurable: true };
  const set = (value: unknown): void => void Object.defineProperty(target, name, { ...shared, value, writable: true });
  Object.defineProperty(target, name, { ...shared, get, set });
}

function parseLeniently(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export function readConfig(variable: ConfigDefinition): unknown {
  const config = new pulumi.Config(settings.name);
  const value = variable.encoding === "json" ? config.getObject(variable.name) : config.get(variable.name);
  const parsed = value != null && variable.encoding === "either" ? parseLeniently(value as string) : value;
  const setting = value == null ? defaultOf(variable) : parsed;
  // Its type has no room for a mark. Making the secret is enough for the engine to know its text.
  prepareField(variable, setting, { defaults: false, secrets: true });
  return setting;
}

/** Lets the SDK turn a reference from a provider into an instance of the right class, loading only that class. */
export function registerResources(rows: readonly ResourceRow[], schemaPath: string): void {
  const classes = new Map(rows);
  const construct = (name: string, token: string, urn: string): unknown => {
    const load = classes.get(token);
    if (!load) throw new Error(`The package ${settings.name} has no resource type ${token}.`);
    return new (load())(name, undefined, { urn });
  };
  const registration = { version: settings.version, schemaPath, construct, constructProvider: construct };
  for (const prefix of new Set(rows.map(([token]) => token.slice(0, token.lastIndexOf(":"))))) {
    const [owner = "", module = ""] = prefix.split(":");
    if (prefix === "pulumi:providers") pulumi.runtime.registerResourcePackage(settings.name, registration);
    else pulumi.runtime.registerResourceModule(owner, module, registration);
  }
}
