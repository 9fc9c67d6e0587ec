import { join, resolve } from "node:path";
import { respectingOwnModule } from "../go/own-module.js";
import { buildSdk, refuseNodeFlags, type BuildRequest } from "./build.js";
import { loadForUsers } from "./for-users.js";
import { languagesNamed } from "./languages.js";
import { folderChanges, updateFolder, type FolderChanges } from "./output-folder.js";

export interface GenSdkRequest extends BuildRequest {
  /** Each package goes into the folder of it that has its language's name. */
  readonly out: string;
  /** A language's name, or `all`. It is `nodejs` by default. */
  readonly language?: string;
  /** Only reports what would change. */
  readonly check?: boolean;
}

export interface GeneratedSdk extends FolderChanges {
  readonly packageName: string;
  readonly version: string | undefined;
  readonly folder: string;
  readonly fileCount: number;
}

/** If one language refuses the schema, nothing is written for any. */
export async function genSdk(request: GenSdkRequest): Promise<GeneratedSdk[]> {
  const languages = languagesNamed(request.language ?? "nodejs");
  if (!languages.includes("nodejs")) refuseNodeFlags(request);
  const loaded = await loadForUsers(request);
  const built = [];
  for (const language of languages) {
    const folder = join(resolve(request.dir, request.out), language);
    const { packageName, files } = await buildSdk(language, loaded, request, "gen-sdk");
    built.push({
      folder,
      packageName,
      files: language === "go" ? respectingOwnModule(folder, files, request.log) : files,
    });
  }
  return built.map(({ folder, packageName, files }) => {
    const changes = request.check ? folderChanges(folder, files) : updateFolder(folder, files);
    return { packageName, version: loaded.version, folder, fileCount: files.size, ...changes };
  });
}
