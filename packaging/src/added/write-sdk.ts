// Generates an entry's SDK into its folder.
import { buildSdk, type BuildRequest } from "../packages/build.js";
import type { LoadedPackage } from "../packages/load.js";
import { updateFolder } from "../packages/output-folder.js";
import type { Ranges } from "../packages/package-manifest.js";
import { folderOf, languageOf, type Entry } from "./entries.js";
import { rememberAsCurrent } from "./freshness.js";
import { STAMP_FILE, stampText } from "./stamp.js";

export interface WrittenSdk {
  readonly name: string;
  /** What its language installs it by. */
  readonly packageName: string;
  readonly version: string | undefined;
  /** Absolute. */
  readonly folder: string;
  /** On npm packages. */
  readonly dependencies: Ranges;
}

/** `since` is when its source was read. */
export async function writeSdk(
  entry: Entry,
  loaded: LoadedPackage,
  request: BuildRequest,
  since: number,
): Promise<WrittenSdk> {
  const { model, version } = loaded;
  const { packageName, files, dependencies } = await buildSdk(languageOf(entry), loaded, request, "add");
  const stamp = stampText(entry, loaded.found, { provider: model.name, packageName, version });
  const folder = folderOf(entry);
  // Last, so that a run that is cut short leaves the SDK stale.
  updateFolder(folder, new Map([...files, [STAMP_FILE, { content: stamp }]]));
  rememberAsCurrent(entry, loaded.found, request, since);
  return { name: entry.name, packageName, version, folder, dependencies };
}
