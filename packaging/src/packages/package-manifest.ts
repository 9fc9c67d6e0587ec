// The package.json of a generated package.
import { isObject } from "@purlin/support";

export type Ranges = Record<string, string>;

export interface PackageManifest extends Readonly<Record<string, unknown>> {
  readonly name: string;
  readonly version: string;
  readonly dependencies?: Ranges;
  readonly optionalDependencies?: Ranges;
  readonly peerDependencies?: Ranges;
  readonly peerDependenciesMeta?: Record<string, { optional?: boolean }>;
  readonly bundleDependencies?: readonly string[];
  readonly bin?: Record<string, string>;
  readonly publishConfig?: Record<string, unknown>;
}

function orNothing<Value extends object>(record: Value): Value | undefined {
  return Object.keys(record).length > 0 ? record : undefined;
}

/** The generator makes an optional peer of each package that it has no range for. A real dependency replaces that. */
function withoutGuessedPeers(manifest: PackageManifest): PackageManifest {
  const [peers, meta] = [{ ...manifest.peerDependencies }, { ...manifest.peerDependenciesMeta }];
  for (const name of Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies })) {
    if (!meta[name]?.optional) continue;
    delete peers[name];
    delete meta[name];
  }
  return { ...manifest, peerDependencies: orNothing(peers), peerDependenciesMeta: orNothing(meta) };
}

/** Objects are merged key by key, and an empty one is left out. */
export function mergeManifests(base: PackageManifest, extra: Readonly<Record<string, unknown>> = {}): PackageManifest {
  const merged = Object.entries(extra).map(([key, value]) => {
    const old = base[key];
    return [key, isObject(value) ? orNothing({ ...(isObject(old) && old), ...value }) : value];
  });
  return withoutGuessedPeers({ ...base, ...(Object.fromEntries(merged) as object) });
}

export function manifestText(manifest: object): string {
  return `${JSON.stringify(manifest, undefined, 2)}\n`;
}
