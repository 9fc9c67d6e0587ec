import { copyFileSync, mkdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { isUserError } from "@purlin/support";
import { loadCodeProvider } from "../carried/code-provider.js";
import { buildPackage } from "../packages/build.js";
import { withDiskErrors } from "../packages/output-folder.js";
import { withScratchFolder } from "../packages/scratch.js";
import { binaryArchives, codeArchives } from "./archives.js";
import { prepareRelease, type PreparedRelease, type Release, type ReleaseRequest } from "./prepare.js";

export interface PackRequest extends ReleaseRequest {
  readonly out: string;
}

export interface Packed extends Release {
  /** The npm tarballs in the order to publish them in, and then the plugin archives. */
  readonly written: readonly string[];
}

async function pluginArchives(
  { provider, release }: PreparedRelease,
  request: PackRequest,
  folder: string,
): Promise<string[]> {
  const { code, builds, loaded } = provider;
  const plugin = { name: loaded.model.name, version: release.version };
  mkdirSync(folder);
  if (!code) return binaryArchives(folder, plugin, builds);
  const standalone = {
    ...request,
    runtime: "@pulumi/pulumi" as const,
    overlay: undefined,
    format: false,
    log: () => {},
  };
  try {
    const built = await buildPackage(await loadCodeProvider(code, standalone), standalone, "gen-sdk");
    return await codeArchives(folder, plugin, built, code.isOnPublishedSdk);
  } catch (error) {
    if (!isUserError(error)) throw error;
    request.log(`No plugin archives were made. ${error.problem}`);
    return [];
  }
}

function copyInto(folder: string, files: readonly string[]): string[] {
  withDiskErrors(folder, () => {
    mkdirSync(folder, { recursive: true });
    for (const file of files) copyFileSync(file, join(folder, basename(file)));
  });
  return files.map((file) => join(folder, basename(file)));
}

/** Does what `publishPackage` does, and leaves the tarballs in a folder in place of uploading them. */
export function packPackage(request: PackRequest): Promise<Packed> {
  return withScratchFolder(async (scratch) => {
    const prepared = await prepareRelease(request, "pack", scratch);
    const { release } = prepared;
    const tarballs = [...release.platforms, release.main].map(({ file }) => file);
    const archives = await pluginArchives(prepared, request, join(scratch, "archives"));
    return { ...release, written: copyInto(resolve(request.dir, request.out), [...tarballs, ...archives]) };
  });
}
