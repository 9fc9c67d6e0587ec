// Where a package goes, and under which tag, by npm's own rules.
import { prerelease, validRange } from "semver";
import { UserError } from "../error-codes.js";
import type { PackageManifest } from "../packages/package-manifest.js";
import type { NpmSettings } from "./npm.js";

/** What the command line says. It wins over every file. */
export interface DestinationFlags {
  readonly registry?: string;
  readonly tag?: string;
  readonly access?: "public" | "restricted";
}

export interface Destination {
  readonly registry: string;
  readonly tag: string;
}

export const LATEST = "latest";

function scopeSetting(name: string): string | undefined {
  const scope = /^@[^/]+/.exec(name)?.[0];
  return scope && `${scope}:registry`;
}

function checkDestination({ registry, tag }: Record<keyof Destination, unknown>): Destination {
  if (typeof registry !== "string" || !/^https?:\/\//.test(registry) || !URL.canParse(registry)) {
    const fix = "Write it in full, such as https://registry.npmjs.org/.";
    throw new UserError("The registry is not an HTTP address.", { code: "package/invalid-registry", fix });
  }
  if (typeof tag !== "string" || !/^\w[\w.-]*$/.test(tag) || validRange(tag)) {
    const fix = 'Use a word that is no version range, such as "next".';
    throw new UserError(`${JSON.stringify(tag)} is not a valid tag.`, { code: "package/invalid-tag", fix });
  }
  return { registry, tag };
}

/** `publishConfig` wins over npm's settings, one by one. Then a scope's registry wins over the default one. */
export function destinationOf(
  manifest: PackageManifest,
  flags: DestinationFlags,
  configured: NpmSettings,
): Destination {
  const { name, version, publishConfig = {} } = manifest;
  const settings = { ...configured, ...publishConfig };
  const defaultScope = typeof settings.scope === "string" ? settings.scope.replace(/^@?/, "@") : "";
  const ofScopes = [name, defaultScope].map((owner) => settings[scopeSetting(owner) ?? ""]);
  const registry = flags.registry ?? ofScopes.find(Boolean) ?? settings.registry;
  const isTagSet = publishConfig.tag !== undefined || settings.tag !== LATEST;
  const tag = flags.tag ?? (!isTagSet && prerelease(version) ? "next" : settings.tag);
  return checkDestination({ registry, tag });
}

/** The settings that send the package's scope to this registry. Nothing for a name without one. */
export function forScope(name: string, registry: string): NpmSettings {
  const setting = scopeSetting(name);
  return setting ? { [setting]: registry } : {};
}

/** The settings that leave npm no other registry for this name. */
export function onlyRegistry(name: string, registry: string): NpmSettings {
  return { registry, scope: "", ...forScope(name, registry) };
}

/** An older npm lets `publishConfig` win over its flags, so what a flag overrides is taken out. */
export function withoutOverridden(
  { name, publishConfig }: PackageManifest,
  flags: DestinationFlags,
): PackageManifest["publishConfig"] {
  const overridden = [
    ...(flags.registry === undefined ? [] : ["registry", "scope", scopeSetting(name)]),
    ...(["tag", "access"] as const).filter((setting) => flags[setting] !== undefined),
  ];
  return (
    publishConfig && Object.fromEntries(Object.entries(publishConfig).filter(([key]) => !overridden.includes(key)))
  );
}
