import { randomInt } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { errorCode, isUserError, messageOf } from "@purlin/support";
import { isUsable, Marker, pluginFolder, type InstalledPlugin } from "../cache.js";
import { UserError } from "../error-codes.js";
import { executableIn, PLUGIN_PROJECT_FILE } from "../find.js";
import { checkSpec, executableName, pluginLabel } from "../naming.js";
import type { DownloadProgress, PluginKind, PluginSearch, PluginSpec } from "../types.js";
import { downloadArchive, verifyChecksum, withRetries } from "./download.js";
import type { HttpOptions } from "./http.js";
import { copyExecutable, copyFolder, formOf } from "./local-copy.js";
import { withInstallLock } from "./lock.js";
import { PLATFORM, type Origin } from "./origins.js";
import { originsFor } from "./places.js";
import { unpackArchive } from "./unpack.js";

export { PLATFORM } from "./origins.js";
export { unpackArchive } from "./unpack.js";

export interface InstallOptions extends PluginSearch, HttpOptions {
  /** An archive, an executable or a folder to install, instead of a download. */
  readonly file?: string;
  readonly reinstall?: boolean;
  readonly onProgress?: (progress: DownloadProgress) => void;
}

interface Install {
  readonly plugin: InstalledPlugin;
  readonly label: string;
  readonly checksum: Uint8Array | undefined;
  readonly origins: readonly Origin[];
  readonly options: InstallOptions;
}

/** Fills `staging/plugin`. Nothing is unpacked before its checksum is known to be good. */
async function stage({ plugin, label, checksum, origins, options }: Install, staging: string): Promise<string> {
  const content = join(staging, "plugin");
  await mkdir(content, { recursive: true });
  const file = options.file ?? join(staging, "download.tar.gz");
  let bytes = { receivedBytes: 0, totalBytes: undefined as number | undefined };
  if (!options.file) {
    const report = (receivedBytes: number, totalBytes: number | undefined): void => {
      bytes = { receivedBytes, totalBytes };
      options.onProgress?.({ plugin: label, phase: "downloading", ...bytes });
    };
    await downloadArchive(origins, plugin.version, file, { report, signal: options.signal });
  }
  options.onProgress?.({ plugin: label, phase: "installing", ...bytes });
  const form = options.file ? await formOf(file) : "archive";
  if (checksum && form === "folder") {
    throw new UserError(`${file} is a folder, which has no checksum.`, { code: "plugin/bad-checksum" });
  }
  if (checksum) await verifyChecksum(file, checksum, label);
  if (form === "archive") await unpackArchive(file, content, label);
  else if (form === "folder") await copyFolder(file, content);
  else await copyExecutable(file, content, executableName(plugin.kind, plugin.name));
  return content;
}

function isSourcePlugin({ plugin, label }: Install, content: string): boolean {
  const name = executableName(plugin.kind, plugin.name);
  if (existsSync(join(content, PLUGIN_PROJECT_FILE))) return true;
  if (executableIn(content, name)) return false;
  throw new UserError(`What was given as the ${label} has neither ${name} nor ${PLUGIN_PROJECT_FILE} at its top.`, {
    code: "plugin/bad-archive",
    fix: "Nothing was installed. Check the plugin's kind and name.",
  });
}

/** Pulumi passes over folders whose names end like this one's. */
async function removeStaging(folder: string): Promise<void> {
  const prefix = `${basename(folder)}.tmp`;
  const leftovers = (await readdir(dirname(folder))).filter((entry) => entry.startsWith(prefix));
  for (const entry of leftovers) await rm(join(dirname(folder), entry), { recursive: true, force: true });
}

async function installLocked(install: Install): Promise<void> {
  const { plugin, label, options } = install;
  const { folder } = plugin;
  if (isUsable(folder) && !options.reinstall) return;
  try {
    // An installed copy stays until its successor is whole.
    const content = await stage(install, `${folder}.tmp${randomInt(1e9)}`);
    const needsDependencies = isSourcePlugin(install, content);
    await writeFile(folder + Marker.partial, "");
    await rm(folder, { recursive: true, force: true });
    await rename(content, folder);
    // A Python virtual environment cannot be moved, so this happens in place, under the marker.
    if (needsDependencies) await options.sourcePlugins?.installDependencies(folder, options.signal);
    await rm(folder + Marker.partial, { force: true });
    options.onProgress?.({ plugin: label, phase: "done", receivedBytes: 0 });
  } finally {
    await removeStaging(folder);
  }
}

/** Installs under `PULUMI_HOME` unless that version is there already. Without a version, the newest release. */
export async function installPlugin(
  kind: PluginKind,
  wanted: PluginSpec,
  options: InstallOptions,
): Promise<InstalledPlugin> {
  const { name, version: wantedVersion, downloadUrl, checksums } = checkSpec(wanted);
  if (options.file && !wantedVersion) {
    throw new UserError("A plugin that is installed from a file needs a version.", {
      code: "plugin/bad-version",
      fix: "Give it after the name.",
    });
  }
  const origins = options.file ? [] : originsFor(downloadUrl, { ...options, kind, name });
  const version = wantedVersion ?? (await withRetries(() => origins[0]!.latestVersion(), options.signal));
  const plugin = { kind, name, version, folder: pluginFolder(options, kind, name, version) };
  const install = { plugin, label: pluginLabel(kind, plugin), checksum: checksums?.[PLATFORM], origins, options };
  try {
    await mkdir(dirname(plugin.folder), { recursive: true, mode: 0o700 });
    await withInstallLock(plugin.folder, options.signal, () => installLocked(install));
    return plugin;
  } catch (error) {
    if (isUserError(error) || !errorCode(error) || options.signal?.aborted) throw error;
    throw new UserError(`Could not install the ${install.label}: ${messageOf(error)}`, {
      code: "plugin/install-failed",
      fix: `Check that ${dirname(plugin.folder)} can be written and has room, or set PULUMI_HOME.`,
      cause: error,
    });
  }
}
