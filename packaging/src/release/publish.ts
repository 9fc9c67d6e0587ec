import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { UserError } from "../error-codes.js";
import { withScratchFolder } from "../packages/scratch.js";
import type { NpmPackage } from "./npm-packages.js";
import type { Npm } from "./npm.js";
import { prepareRelease, type Release, type ReleaseRequest } from "./prepare.js";

export interface PublishRequest extends ReleaseRequest {
  /** Does everything but the upload. */
  readonly dryRun?: boolean;
}

export interface Publication extends Release {
  readonly isUploaded: boolean;
}

/** An earlier run that failed halfway may have uploaded this very tarball. */
async function isAlreadyThere(npm: Npm, { name, file }: NpmPackage, version: string): Promise<boolean> {
  const [published] = await npm.view(`${name}@${version}`, "dist.shasum");
  if (published === undefined) return false;
  const hash = createHash("sha1");
  await pipeline(createReadStream(file), hash);
  if (hash.digest("hex") === published) return true;
  throw new UserError(`${name}@${version} is already published, with other contents.`, {
    code: "package/version-taken",
    fix: "Nothing was published. Raise the version.",
  });
}

/** Builds, proves and uploads. Refuses a version that is too small for what changed. */
export function publishPackage(request: PublishRequest): Promise<Publication> {
  return withScratchFolder(async (scratch) => {
    const { release, npm, isNpmDryRun } = await prepareRelease(request, "publish", scratch);
    const { main, platforms, version, tag } = release;
    const missing: NpmPackage[] = [];
    for (const platform of platforms) if (!(await isAlreadyThere(npm, platform, version))) missing.push(platform);
    if (request.dryRun || isNpmDryRun) return { ...release, isUploaded: false };
    const uploader = npm.with({ tag, access: request.access });
    // The main package goes last, so that no one can install it before its binaries are there.
    for (const { file } of [...missing, main]) await uploader.publish(file);
    return { ...release, isUploaded: true };
  });
}
