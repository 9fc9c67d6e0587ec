// The plugins under PULUMI_HOME, laid out as Pulumi does so that both tools share them.
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pulumiHome } from "@purlin/support";
import { normalVersion, sameVersion } from "./naming.js";
import { PLUGIN_KINDS, type PluginKind, type PluginSearch, type PluginSpec } from "./types.js";

export interface InstalledPlugin {
  readonly kind: PluginKind;
  readonly name: string;
  readonly version: string;
  readonly folder: string;
}

/** Suffixes of the files that sit beside a plugin's folder. */
export const Marker = { partial: ".partial", lock: ".lock", lastUsed: ".lastused" } as const;

const PLUGIN_FOLDER = /^([a-z]+)-(.+?)-v(\d+\.\d+\.\d+.*)$/;
const STAGING_FOLDER = /\.tmp\d+$/;

export function pluginsFolder({ env, projectDir }: PluginSearch): string {
  return join(pulumiHome({ env, cwd: projectDir }), "plugins");
}

export function pluginFolder(search: PluginSearch, kind: PluginKind, name: string, version: string): string {
  return join(pluginsFolder(search), `${kind}-${name}-v${version}`);
}

export function isInCache(folder: string, search: PluginSearch): boolean {
  return dirname(folder) === pluginsFolder(search);
}

function isComplete(folder: string): boolean {
  return existsSync(folder) && !existsSync(folder + Marker.partial);
}

function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    // Plugins on PATH and in the project still work, and an install says what is wrong with the folder.
    return [];
  }
}

/** A cleaner of old files or a virus scanner can take a plugin's program and leave its folder. */
export function isUsable(folder: string): boolean {
  return isComplete(folder) && entriesOf(folder).some((entry) => /^pulumi-|^PulumiPlugin\./.test(entry));
}

/** Leaves out those whose install has not finished. */
export function installedPlugins(search: PluginSearch): InstalledPlugin[] {
  const parent = pluginsFolder(search);
  return entriesOf(parent).flatMap((entry) => {
    const [, kindText, name, versionText = ""] = PLUGIN_FOLDER.exec(entry) ?? [];
    const kind = PLUGIN_KINDS.find((known) => known === kindText);
    const version = normalVersion(versionText);
    const folder = join(parent, entry);
    if (!kind || !name || !version || STAGING_FOLDER.test(entry)) return [];
    const isFolder = existsSync(`${folder}/`);
    return isFolder && isComplete(folder) ? [{ kind, name, version, folder }] : [];
  });
}

/** A version must match exactly. Without one the newest is taken, and a release before any prerelease. */
export async function selectInstalled(
  search: PluginSearch,
  kind: PluginKind,
  { name, version }: PluginSpec,
): Promise<InstalledPlugin | undefined> {
  const named = installedPlugins(search).filter((plugin) => plugin.kind === kind && plugin.name === name);
  const candidates = named.filter(({ folder }) => isUsable(folder));
  if (version) {
    const exact = candidates.find((plugin) => plugin.version === version);
    return exact ?? candidates.findLast((plugin) => sameVersion(plugin.version, version));
  }
  if (candidates.length < 2) return candidates[0];
  const semver = await import("semver");
  candidates.sort((left, right) => semver.rcompare(left.version, right.version, { loose: true }));
  return candidates.find((plugin) => !semver.prerelease(plugin.version, { loose: true })) ?? candidates[0];
}

export function markUsed({ folder }: InstalledPlugin): void {
  try {
    writeFileSync(folder + Marker.lastUsed, "", { mode: 0o600 });
  } catch {
    // A read-only cache, as in a container image, still serves its plugins.
  }
}

export async function removeInstalled({ folder }: InstalledPlugin): Promise<void> {
  // If we are stopped half way, what is left must not pass for a whole plugin.
  await writeFile(folder + Marker.partial, "");
  await rm(folder, { recursive: true, force: true });
  for (const suffix of Object.values(Marker)) await rm(folder + suffix, { force: true });
}
