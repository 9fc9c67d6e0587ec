import { join, resolve } from "node:path";
import { buildPackage, type BuildRequest } from "./build.js";
import { loadForUsers } from "./for-users.js";
import { folderChanges, updateFolder, type FolderChanges } from "./output-folder.js";

export interface GenSdkRequest extends BuildRequest {
  /** The package goes into its `nodejs` folder. */
  readonly out: string;
  /** Only reports what would change. */
  readonly check?: boolean;
}

export interface GeneratedSdk extends FolderChanges {
  readonly npmName: string;
  readonly version: string | undefined;
  readonly folder: string;
  readonly fileCount: number;
}

export async function genSdk(request: GenSdkRequest): Promise<GeneratedSdk> {
  const loaded = await loadForUsers(request);
  const { npmName, files } = await buildPackage(loaded, request, "gen-sdk");
  const folder = join(resolve(request.dir, request.out), "nodejs");
  const changes = request.check ? folderChanges(folder, files) : updateFolder(folder, files);
  return { npmName, version: loaded.version, folder, fileCount: files.size, ...changes };
}
