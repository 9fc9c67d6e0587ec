// A `$ref` names another package by its name in schemas. This adds the npm name and the range that the author uses.
import { SYSTEM_MODULE, type PackageSpec } from "@purlin/schema";
import { manifestOf } from "./folder.js";
import { installedSdk, reachableSdks, type InstalledSdk } from "./installed-sdks.js";

const FOREIGN_REF = /"\$ref":"\/([^/"]+)\/v([^/"]+)\/schema\.json#/g;

function referredVersions(schema: PackageSpec): Map<string, string> {
  const matches = [...JSON.stringify(schema).matchAll(FOREIGN_REF)];
  const versions = new Map(matches.map(([, name, version]) => [name!, version!]));
  versions.delete(schema.name);
  return versions;
}

/** The installed SDKs that a schema refers to. */
export function referencedSdks(schema: PackageSpec, folder: string): InstalledSdk[] {
  const versions = referredVersions(schema);
  if (versions.size === 0) return [];
  const known = schema.language?.nodejs?.providerNameToModuleName ?? {};
  const reachable = reachableSdks(folder);
  return [...versions].flatMap(([name, version]) => {
    // A Terraform package may have the name of a published one.
    const namesakes = reachable.filter((sdk) => sdk.name === name && (known[name] ?? sdk.npmName) === sdk.npmName);
    const declared = namesakes.find((sdk) => sdk.version === version) ?? namesakes[0];
    return declared ?? installedSdk(known[name] ?? `@pulumi/${name}`, folder) ?? [];
  });
}

export function withReferences(given: PackageSpec, folder: string): PackageSpec {
  const names = { ...given.language?.nodejs?.providerNameToModuleName };
  if (referredVersions(given).has("system")) names.system ??= SYSTEM_MODULE;
  const nodejs = { ...given.language?.nodejs, providerNameToModuleName: names };
  const schema = { ...given, language: { ...given.language, nodejs } };
  const { peerDependencies: peers = {} } = manifestOf(folder);
  for (const { name, npmName, range, isLocal } of referencedSdks(schema, folder)) {
    names[name] = npmName;
    // No registry has a local package yet, and a project that adds this provider from its source must still install.
    if (isLocal || range === undefined) continue;
    const section = npmName in peers ? "peerDependencies" : "dependencies";
    nodejs[section] = { ...nodejs[section], [npmName]: range };
  }
  return Object.keys(names).length > 0 ? schema : given;
}
