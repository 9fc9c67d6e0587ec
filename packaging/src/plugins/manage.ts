// `purlin plugin ls`, `install` and `rm`.
import { lstatSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { checkSpec, findPlugin, installedPlugins, Marker, PLUGIN_KINDS, removeInstalled } from "@purlin/plugins";
import type { DownloadProgress, InstalledPlugin, PluginKind, PluginSpec } from "@purlin/plugins";
import { didYouMean } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { findProjectProvider, isBuiltIn } from "./host.js";
import { withRecordedSource } from "./resolvers/packages.js";
import { pluginSearch, type PluginContext } from "./search.js";

export interface PluginDetails extends InstalledPlugin {
  /** In bytes. */
  readonly size: number;
  readonly installTime: Date;
  readonly lastUsedTime: Date | undefined;
}

export interface InstallContext extends PluginContext {
  readonly reinstall?: boolean;
  readonly onProgress?: (progress: DownloadProgress) => void;
  readonly signal?: AbortSignal;
}

export interface PluginToInstall extends Omit<PluginSpec, "checksums"> {
  readonly kind: string;
  /** An absolute path to an archive, an executable or a folder, instead of a download. */
  readonly file?: string;
  /** The SHA-256 of the archive, in hexadecimal. */
  readonly checksum?: string;
}

export interface PluginFilter {
  readonly kind?: string;
  readonly name?: string;
  readonly versionRange?: string;
}

function parseKind(text: string): PluginKind {
  const kind = PLUGIN_KINDS.find((known) => known === text);
  if (kind) return kind;
  throw new UserError(`"${text}" is not a kind of plugin.`, {
    code: "plugin/bad-kind",
    fix:
      didYouMean(text, PLUGIN_KINDS) ??
      `The kind comes first, as in \`resource ${text}\`. The kinds are ${PLUGIN_KINDS.join(", ")}.`,
  });
}

function parseChecksum(text: string): Uint8Array {
  if (/^[\da-f]{64}$/i.test(text)) return Buffer.from(text, "hex");
  throw new UserError(`"${text}" is not a SHA-256 checksum.`, {
    code: "plugin/bad-checksum",
    fix: "It has 64 hexadecimal digits.",
  });
}

function sizeOf(folder: string): number {
  const entries = readdirSync(folder, { withFileTypes: true }).map((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? sizeOf(path) : lstatSync(path).size;
  });
  return entries.reduce((total, size) => total + size, 0);
}

/** The plugins under `PULUMI_HOME`, by name and then newest first. */
export async function listPlugins(context: PluginContext, filter: PluginFilter = {}): Promise<PluginDetails[]> {
  const semver = await import("semver");
  const { name, versionRange } = filter;
  const kind = filter.kind && parseKind(filter.kind);
  if (versionRange && !semver.validRange(versionRange)) {
    throw new UserError(`"${versionRange}" is not a version or a range.`, {
      code: "plugin/bad-version",
      fix: 'Write it like 4.16.0 or "<5.0.0".',
    });
  }
  const plugins = installedPlugins(pluginSearch(context)).filter((plugin) => {
    if ((kind && plugin.kind !== kind) || (name && plugin.name !== name)) return false;
    return !versionRange || semver.satisfies(plugin.version, versionRange, { includePrerelease: true });
  });
  plugins.sort(
    (left, right) => left.name.localeCompare(right.name) || semver.rcompare(left.version, right.version, true),
  );
  return plugins.map((plugin) => ({
    ...plugin,
    size: sizeOf(plugin.folder),
    installTime: statSync(plugin.folder).ctime,
    lastUsedTime: statSync(plugin.folder + Marker.lastUsed, { throwIfNoEntry: false })?.mtime,
  }));
}

export async function removePlugins(plugins: readonly InstalledPlugin[]): Promise<void> {
  for (const plugin of plugins) await removeInstalled(plugin);
}

/** Installs under `PULUMI_HOME`, whatever else the machine has. */
export async function installPlugin(context: InstallContext, wanted: PluginToInstall): Promise<InstalledPlugin> {
  const kind = parseKind(wanted.kind);
  const installer = await import("@purlin/plugins/install");
  const checksums = wanted.checksum ? { [installer.PLATFORM]: parseChecksum(wanted.checksum) } : undefined;
  const { reinstall, onProgress, signal } = context;
  const options = { ...pluginSearch(context), file: wanted.file, reinstall, onProgress, signal };
  return installer.installPlugin(kind, { ...wanted, checksums }, options);
}

/** Downloads those of a program's providers that a run would not find, and returns them. */
export async function ensurePlugins(context: InstallContext, specs: readonly PluginSpec[]): Promise<InstalledPlugin[]> {
  const search = pluginSearch(context);
  const installed: InstalledPlugin[] = [];
  for (const wanted of specs) {
    const spec = checkSpec(withRecordedSource(wanted, context));
    if (isBuiltIn(spec) || (await findProjectProvider(spec, context))) continue;
    const found = await findPlugin("resource", spec, search);
    const isCached = installedPlugins(search).some(({ folder }) => folder === found?.directory);
    if (found && !(context.reinstall && isCached)) continue;
    installed.push(await installPlugin(context, { ...spec, kind: "resource" }));
  }
  return installed;
}
