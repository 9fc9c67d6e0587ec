// Provider packages say here how to rebuild their resources from references.
import type { ProviderResource, Resource } from "../resource/resource.js";
import { globalStore } from "../scope/store.js";

export interface ResourcePackage {
  readonly version?: string;
  constructProvider(name: string, type: string, urn: string): ProviderResource;
}

export interface ResourceModule {
  readonly version?: string;
  construct(name: string, type: string, urn: string): Resource;
}

type Versioned = { readonly version?: string };
type Version = readonly [major: number, minor: number, patch: number];

function table<T>(name: "resourcePackages" | "resourceModules"): Map<string, T[]> {
  return (globalStore()[name] ??= new Map()) as Map<string, T[]>;
}

// Not `semver`: every provider package registers at load, and that library takes longer to load than this SDK.
function parseVersion(text: string | undefined): Version | undefined {
  const match = /^v?(\d+)\.(\d+)\.(\d+)/.exec(text ?? "");
  return match ? [Number(match[1]), Number(match[2]), Number(match[3])] : undefined;
}

function compare(left: Version | undefined, right: Version | undefined): number {
  if (!left || !right) return 0;
  return left[0] - right[0] || left[1] - right[1] || left[2] - right[2];
}

function register<T extends Versioned>(entries: Map<string, T[]>, key: string, added: T): void {
  const known = entries.get(key) ?? [];
  const isKnown = known.some(({ version }) => !version || !added.version || version === added.version);
  if (!isKnown) entries.set(key, [...known, added]);
}

/** The newest one that has the wanted major version and is no older than it. */
function bestMatch<T extends Versioned>(candidates: T[] = [], wantedText: string | undefined): T | undefined {
  const wanted = parseVersion(wantedText);
  const fitting = candidates.filter(({ version }) => {
    const offered = parseVersion(version);
    return !wanted || !offered || (offered[0] === wanted[0] && compare(offered, wanted) >= 0);
  });
  return fitting.toSorted((left, right) => compare(parseVersion(right.version), parseVersion(left.version)))[0];
}

export function registerResourcePackage(pkg: string, resourcePackage: ResourcePackage): void {
  register(table<ResourcePackage>("resourcePackages"), pkg, resourcePackage);
}

export function getResourcePackage(pkg: string, version: string | undefined): ResourcePackage | undefined {
  return bestMatch(table<ResourcePackage>("resourcePackages").get(pkg), version);
}

export function registerResourceModule(pkg: string, mod: string, module: ResourceModule): void {
  register(table<ResourceModule>("resourceModules"), `${pkg}:${mod}`, module);
}

export function getResourceModule(pkg: string, mod: string, version: string | undefined): ResourceModule | undefined {
  return bestMatch(table<ResourceModule>("resourceModules").get(`${pkg}:${mod}`), version);
}

/** @internal Any module of the package, since a module's name in the registry may differ from its tokens'. */
export function findModules(pkg: string): ResourceModule[] {
  const entries = [...table<ResourceModule>("resourceModules")];
  return entries.filter(([key]) => key.startsWith(`${pkg}:`)).flatMap(([, modules]) => modules);
}
