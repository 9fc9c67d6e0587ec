// What the package.json of a provider's folder becomes in its package.
import type { Runtime } from "@purlin/codegen";
import { packageVersion } from "@purlin/support";
import type { ProviderManifest } from "../inference/folder.js";
import type { Ranges } from "../packages/package-manifest.js";
import type { Dependencies } from "./dependencies.js";
import type { EnclosedSdk } from "./enclosed-sdks.js";

/** The package has its own name, entries and dependencies, and is neither built nor installed as the folder is. */
const OF_THE_SOURCE = new Set(
  `name version pulumi purlin
  type main module browser types typings typesVersions exports imports sideEffects bin man directories files
  dependencies optionalDependencies peerDependencies peerDependenciesMeta bundleDependencies bundledDependencies
  devDependencies overrides resolutions workspaces pnpm packageManager devEngines scripts gypfile`.split(/\s+/),
);

/** The fields of the author's package.json that go into the package as they are. */
export function authorFields(manifest: ProviderManifest): Record<string, unknown> {
  return Object.fromEntries(Object.entries(manifest).filter(([field]) => !OF_THE_SOURCE.has(field)));
}

export function dependencyFields(
  { peerDependenciesMeta = {} }: ProviderManifest,
  { fetched }: Dependencies,
  enclosed: readonly EnclosedSdk[],
  runtime: Runtime,
): object {
  const dependencies: Ranges = {};
  const inside = enclosed.filter(({ isPublic }) => isPublic);
  for (const { needs } of enclosed) Object.assign(dependencies, needs);
  for (const { npmName, version } of inside) dependencies[npmName] = version;
  Object.assign(dependencies, fetched.dependencies);
  const optionalPeers = Object.entries(peerDependenciesMeta).filter(([name]) => name in fetched.peerDependencies);
  // The plugin may use whatever the Purlin that packed it has.
  const purlin = runtime === "purlin" ? { purlin: `>=${packageVersion()}` } : {};
  return {
    // Imports are resolved in no fixed order.
    dependencies: Object.fromEntries(Object.entries(dependencies).sort(([a], [b]) => (a < b ? -1 : 1))),
    optionalDependencies: fetched.optionalDependencies,
    peerDependencies: { ...fetched.peerDependencies, ...purlin },
    peerDependenciesMeta: Object.fromEntries(optionalPeers),
    bundleDependencies: inside.length > 0 ? inside.map(({ npmName }) => npmName) : undefined,
  };
}
