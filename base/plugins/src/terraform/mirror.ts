// Folders laid out as Terraform's and OpenTofu's filesystem mirrors are, packed or unpacked.
import { existsSync, readdirSync, statSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { UserError } from "../error-codes.js";
import { PLATFORM, PUBLIC_HOSTS, type ProviderAddress } from "./address.js";
import type { Context } from "./cache-folder.js";
import { archiveHash, contentHash } from "./hashes.js";
import type { Origin } from "./origin.js";
import { PROGRAM_PREFIX, storeArchive, storeFiles } from "./store.js";

interface Release {
  readonly version: string;
  readonly platform: string;
  readonly path: string;
  readonly isPacked: boolean;
}

const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();
const namesIn = (folder: string): string[] => (isFolder(folder) ? readdirSync(folder).sort() : []);

function mirrorRoots({ env, projectDir }: Context): string[] {
  const roots = (env.PURLIN_TERRAFORM_MIRROR ?? "").split(delimiter).filter((root) => root !== "");
  const missing = roots.find((root) => !isFolder(resolve(projectDir, root)));
  if (missing === undefined) return roots.map((root) => resolve(projectDir, root));
  throw new UserError(`PURLIN_TERRAFORM_MIRROR names ${missing}, which is not a folder.`, {
    code: "terraform/bad-mirror",
    fix: "Point it at a folder such as `tofu providers mirror` makes, or unset it.",
  });
}

/** `VERSION/PLATFORM/` folders and `terraform-provider-TYPE_VERSION_PLATFORM.zip` files. */
function releasesIn(folder: string, type: string): Release[] {
  const archivePrefix = `${PROGRAM_PREFIX}${type}_`;
  return namesIn(folder).flatMap((name): Release[] => {
    const path = join(folder, name);
    const [, version, platform] = /^([^_]+)_(\w+)\.zip$/.exec(name.slice(archivePrefix.length)) ?? [];
    if (name.startsWith(archivePrefix) && version && platform) return [{ version, platform, path, isPacked: true }];
    const platforms = namesIn(path).filter((each) => isFolder(join(path, each)));
    return platforms.map((each) => ({ version: name, platform: each, path: join(path, each), isPacked: false }));
  });
}

export function mirrorOrigin(context: Context, { host, namespace, type }: ProviderAddress): Origin {
  const isPublic = PUBLIC_HOSTS.some((each) => each === host);
  const hosts = new Set([host, ...(isPublic ? PUBLIC_HOSTS : [])]);
  const folders = mirrorRoots(context).flatMap((root) => [...hosts].map((each) => join(root, each, namespace, type)));
  const releases = folders.flatMap((folder) => releasesIn(folder, type));
  const usable = releases.filter(({ platform }) => platform === PLATFORM);
  return {
    versions: async () => usable.map(({ version }) => version),
    install(pin) {
      const { path, isPacked } = usable.find(({ version }) => version === pin.version)!;
      return isPacked ? storeArchive(context, pin, path, path) : storeFiles(context, pin, path);
    },
    hashes(wanted) {
      const found = releases.filter(({ version }) => version === wanted);
      return Promise.all(found.map(({ path, isPacked }) => (isPacked ? archiveHash : contentHash)(context, path)));
    },
  };
}
