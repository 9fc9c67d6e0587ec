// The generated SDKs that a provider has installed, and how its users come by each.
import { sep } from "node:path";
import { installedPackage, nearestPackage, SDK_NAMES, type Package } from "@purlin/langhost";
import { NPM_SCHEME, type ProviderManifest } from "./folder.js";

const LOCAL_RANGE = /^(workspace:|file:|link:|portal:|\.|\/)/;
const SECTIONS = ["dependencies", "optionalDependencies", "peerDependencies", "devDependencies"] as const;

export interface InstalledSdk {
  /** What code imports it by. */
  readonly npmName: string;
  readonly folder: string;
  /** The package's name in schemas and tokens. */
  readonly name: string;
  readonly version: string;
  /** Whether it comes from the author's own disk. */
  readonly isLocal: boolean;
  /** What fetches it from a registry. A local SDK has none, unless its plugin comes in an npm package. */
  readonly range: string | undefined;
}

export function isLocalRange(range: string): boolean {
  return LOCAL_RANGE.test(range);
}

/** pnpm's and Yarn's `catalog:` means nothing outside the author's workspace. */
export function publishedRange(npmName: string, range: string, from: string): string {
  if (!range.startsWith("catalog:")) return range;
  return `^${installedPackage(npmName, from)?.manifest.version ?? "0.0.0"}`;
}

/** A parameterized package's `pulumi` field names the plugin that serves it, and then the package itself. */
export function identityOf({ name, version, pulumi }: ProviderManifest): { name: string; version: string } | undefined {
  if (!pulumi?.resource) return undefined;
  const own = pulumi.parameterization ?? pulumi.extensionParameterization ?? pulumi;
  return {
    name: own.name ?? (name ?? "").replace(/^@[^/]+\//, ""),
    version: (own.version ?? version ?? "0.0.0").replace(/^v/, ""),
  };
}

function declaredRange(npmName: string, from: string): string | undefined {
  const manifest: ProviderManifest = nearestPackage(from)?.manifest as ProviderManifest;
  return SECTIONS.map((section) => manifest?.[section]?.[npmName]).find((range) => range !== undefined);
}

function installedRange(npmName: string, realName: string, { manifest }: Package): string {
  return `${realName === npmName ? "" : `npm:${realName}@`}^${manifest.version ?? "0.0.0"}`;
}

/** The SDK that code in the folder `from` gets by this name. Nothing for any other kind of package. */
export function installedSdk(npmName: string, from: string): InstalledSdk | undefined {
  const found = installedPackage(npmName, from);
  const identity = found && identityOf(found.manifest as ProviderManifest);
  if (!found || !identity) return undefined;
  const declared = declaredRange(npmName, from);
  const isLocal = declared ? isLocalRange(declared) : !found.folder.split(sep).includes("node_modules");
  const sdk = { npmName, folder: found.folder, ...identity, isLocal };
  if (isLocal) {
    const server = found.manifest.pulumi?.server ?? "";
    const carrier = server.startsWith(NPM_SCHEME) ? server.slice(NPM_SCHEME.length) : undefined;
    return { ...sdk, range: carrier && installedRange(npmName, carrier, found) };
  }
  if (declared) return { ...sdk, range: publishedRange(npmName, declared, from) };
  return { ...sdk, range: installedRange(npmName, found.manifest.name ?? npmName, found) };
}

/** Those that the provider depends on, nearest first. It looks through libraries that are built on an SDK. */
export function reachableSdks(folder: string): InstalledSdk[] {
  const sdks: InstalledSdk[] = [];
  const folders = new Set([folder]);
  // The set grows while it is walked.
  for (const from of folders) {
    const manifest = (nearestPackage(from)?.manifest ?? {}) as ProviderManifest;
    const sections = from === folder ? SECTIONS : SECTIONS.filter((section) => section !== "devDependencies");
    const names = sections.flatMap((section) => Object.keys(manifest[section] ?? {}));
    if (from !== folder && !names.some((name) => SDK_NAMES.includes(name))) continue;
    for (const name of names.filter((candidate) => !SDK_NAMES.includes(candidate))) {
      const sdk = installedSdk(name, from);
      if (sdk) sdks.push(sdk);
      folders.add(installedPackage(name, from)?.folder ?? from);
    }
  }
  return sdks;
}
