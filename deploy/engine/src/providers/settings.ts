import type { PluginSpec } from "@purlin/plugins";
import type { Parameterization } from "@purlin/protocol/messages";
import { packageOfType } from "@purlin/protocol/urn";
import { isMap, revealSecrets, type PropertyMap, type PropertyValue } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";

/** A plugin, and the package that it is told to be if it serves many. */
export interface PackageSource extends PluginSpec {
  readonly parameterization?: Parameterization;
  readonly envVarMappings?: Readonly<Record<string, string>>;
}

/** A provider's inputs say under this key where its plugin comes from. The provider never sees it. */
const INTERNAL = "__internal";

export const BUILT_IN_PACKAGE = "pulumi";

export function isDynamicPackage(name: string): boolean {
  return name === "pulumi-nodejs" || name === "pulumi-python";
}

export function packageName(source: PackageSource): string {
  return source.parameterization?.name ?? source.name;
}

export function configOf(inputs: PropertyMap): PropertyMap {
  const { [INTERNAL]: _internal, ...config } = inputs;
  return config;
}

/** What `CheckConfig` returned, with what is the engine's own put back. */
export function restoreSource(checked: PropertyMap, given: PropertyMap): PropertyMap {
  const own = Object.entries(given).filter(([key]) => key === INTERNAL || key === "version");
  return { ...configOf(checked), ...Object.fromEntries(own) };
}

/** Records the source in a provider's inputs, as Pulumi lays it out. */
export function withSource(inputs: PropertyMap, source: PackageSource): PropertyMap {
  const { version, downloadUrl, checksums = {}, parameterization, envVarMappings = {} } = source;
  const outer: Record<string, PropertyValue> = { ...inputs };
  const internal: Record<string, PropertyValue> = isMap(inputs[INTERNAL]) ? { ...inputs[INTERNAL] } : {};
  if (version) outer.version = version;
  if (downloadUrl) internal.pluginDownloadURL = downloadUrl;
  if (Object.keys(envVarMappings).length > 0) internal.envVarMappings = envVarMappings;
  if (Object.keys(checksums).length > 0) {
    internal.pluginChecksums = mapValues(checksums, (bytes) => Buffer.from(bytes).toString("hex"));
  }
  if (parameterization) {
    internal.name = source.name;
    if (version) internal.version = version;
    internal.parameterization = Buffer.from(parameterization.value).toString("base64");
    outer.version = parameterization.version;
  }
  return version || Object.keys(internal).length > 0 ? { ...outer, [INTERNAL]: internal } : outer;
}

export function sourceOf({ type, inputs }: ResourceState): PackageSource {
  const internal = revealSecrets(inputs[INTERNAL] ?? null);
  // Old states have the download URL beside the version.
  const settings = isMap(internal) ? internal : { pluginDownloadURL: inputs.pluginDownloadURL ?? null };
  const name = packageOfType(type);
  const version = textSetting(inputs, "version");
  const value = textSetting(settings, "parameterization");
  return {
    name: textSetting(settings, "name") ?? name,
    version: value === undefined ? version : textSetting(settings, "version"),
    downloadUrl: textSetting(settings, "pluginDownloadURL"),
    checksums: isMap(settings.pluginChecksums)
      ? mapValues(settings.pluginChecksums as Record<string, string>, (hex) => Buffer.from(hex, "hex"))
      : undefined,
    envVarMappings: isMap(settings.envVarMappings) ? (settings.envVarMappings as Record<string, string>) : undefined,
    parameterization:
      value === undefined ? undefined : { name, version: version ?? "", value: Buffer.from(value, "base64") },
  };
}

function textSetting(settings: PropertyMap, key: string): string | undefined {
  const value = revealSecrets(settings[key] ?? null);
  if (value === null || typeof value === "string") return value ?? undefined;
  throw new UserError(`The provider's "${key}" must be a string that is known before the update.`, {
    code: "engine/bad-provider-setting",
  });
}

export function mapValues<From, To>(
  map: Readonly<Record<string, From>>,
  convert: (value: From) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(map).map(([key, value]) => [key, convert(value)]));
}
