// Makes a new folder use the Purlin that is running, with no installer and no registry.
import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join, resolve } from "node:path";
import { packagePath } from "@purlin/support";

const SYSTEM_PLUGIN = "pulumi-resource-system";

interface Manifest {
  readonly bin?: Readonly<Record<string, string>>;
  readonly dependencies?: Readonly<Record<string, string>>;
  readonly devDependencies?: Readonly<Record<string, string>>;
}

function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as Manifest;
}

function dependencySpec(folder: string, name: string): string | undefined {
  try {
    const manifest = readManifest(folder);
    return manifest.dependencies?.[name] ?? manifest.devDependencies?.[name];
  } catch {
    return undefined;
  }
}

function isRegistryRange(spec: string): boolean {
  return !/[:/]/.test(spec);
}

/**
 * What installs this same Purlin: the path or address that it was installed by, or else its folder. A range is not
 * copied, since another project may ask the public registry for it, where a stranger could own the name.
 */
export function ownSpec(root: string = packagePath()): string {
  const installedIn = basename(dirname(root)) === "node_modules" ? dirname(dirname(root)) : undefined;
  const spec = installedIn && dependencySpec(installedIn, "purlin");
  if (!spec || isRegistryRange(spec)) return `file:${root}`;
  return spec.startsWith("file:") ? `file:${resolve(installedIn, spec.slice("file:".length))}` : spec;
}

/** What installs a project's Purlin under another name. A path or an address needs no `npm:`. */
export function aliasSpec(spec: string): string {
  return isRegistryRange(spec) ? `npm:purlin@${spec}` : spec;
}

/** The range that Purlin itself is developed with. */
export function toolSpec(name: string): string {
  return dependencySpec(packagePath(), name) ?? "*";
}

/** The folder of a package, as Node would find it from `folder`. */
export function findPackage(folder: string, name: string): string | undefined {
  const places = createRequire(join(folder, "index.js")).resolve.paths(name) ?? [];
  return places.map((place) => join(place, name)).find((candidate) => existsSync(join(candidate, "package.json")));
}

function link(path: string, target: string): void {
  mkdirSync(dirname(path), { recursive: true });
  rmSync(path, { force: true });
  symlinkSync(realpathSync(target), path, "junction");
}

/** Links nothing that package.json lists by a range: npm would keep the link, and put its path in the lockfile. */
export function linkRuntime(folder: string): void {
  const purlin = findPackage(folder, "purlin") ?? packagePath();
  for (const name of ["purlin", "@pulumi/pulumi"]) {
    if (!findPackage(folder, name)) link(join(folder, "node_modules", name), purlin);
  }
  // The Pulumi CLI finds the `system` provider there. Windows needs the scripts that an installer writes.
  const plugin = join(folder, "node_modules/.bin", SYSTEM_PLUGIN);
  if (process.platform === "win32" || existsSync(plugin)) return;
  link(plugin, join(packagePath(), readManifest(packagePath()).bin![SYSTEM_PLUGIN]!));
}
