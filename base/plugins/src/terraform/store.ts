// Unpacked providers, kept by checksum, so that a pin finds its provider with no registry and no project.
import { constants, existsSync, readdirSync } from "node:fs";
import { chmod, copyFile, mkdir, rename } from "node:fs/promises";
import { dirname, join } from "node:path";
import { UserError } from "../error-codes.js";
import { PLATFORM } from "./address.js";
import { cachePath, readNote, withStaging, writeNote, type Context } from "./cache-folder.js";
import { archiveHash, contentHash, filesIn, verifyHashes } from "./hashes.js";
import type { Pin } from "./pin.js";

export interface Installed {
  readonly file: string;
  /** The `h1:` checksum of its files. */
  readonly hash: string;
}

export interface Pinned {
  readonly pin: Pin;
  readonly installed: Installed;
}

export const PROGRAM_PREFIX = "terraform-provider-";

/** The provider among the files of its package. */
export function programIn(folder: string, what: string): string {
  const names = readdirSync(folder).sort();
  const isProgram = (name: string): boolean =>
    name.startsWith(PROGRAM_PREFIX) && !/\.(json|sig|txt|md|zip)$/.test(name);
  const name = names.find(isProgram) ?? (names.length === 1 && filesIn(folder).length === 1 ? names[0] : undefined);
  if (name !== undefined) return join(folder, name);
  throw new UserError(`${what} has no file named ${PROGRAM_PREFIX}NAME.`, {
    code: "terraform/not-a-provider",
    fix: "Give the provider's program itself. To use a mirror folder, set PURLIN_TERRAFORM_MIRROR to it.",
  });
}

const releaseKey = ({ source, version }: Pin): string => `${source} ${version}`;

async function contentHashesOf(context: Context, pin: Pin): Promise<string[]> {
  const keys = pin.hashes.length > 0 ? pin.hashes : [releaseKey(pin)];
  const lookUp = async (key: string): Promise<string[]> => {
    const hash = key.startsWith("h1:") ? key : (await readNote(context, "aliases", `${key} ${PLATFORM}`))?.toString();
    return hash === undefined ? [] : [hash];
  };
  return (await Promise.all(keys.map(lookUp))).flat();
}

const folderFor = (context: Context, hash: string): string => cachePath(context, "providers", `${hash} ${PLATFORM}`);

async function openStored(context: Context, hash: string): Promise<Installed> {
  const folder = folderFor(context, hash);
  const what = `The cached provider in ${folder}`;
  verifyHashes(what, [await contentHash(context, folder)], [hash], "It was not run. Delete that folder and try again.");
  return { file: programIn(folder, what), hash };
}

export async function findStored(context: Context, pin: Pin): Promise<Installed | undefined> {
  const hash = (await contentHashesOf(context, pin)).find((each) => existsSync(folderFor(context, each)));
  return hash === undefined ? undefined : openStored(context, hash);
}

async function keep(context: Context, staged: string, hash: string, aliases: readonly string[]): Promise<Installed> {
  const folder = folderFor(context, hash);
  await mkdir(dirname(folder), { recursive: true });
  await rename(staged, folder).catch((error: unknown) => {
    // Another run has stored the same files.
    if (!existsSync(folder)) throw error;
  });
  for (const alias of aliases) writeNote(context, "aliases", `${alias} ${PLATFORM}`, hash);
  return openStored(context, hash);
}

/** Copies a provider's files in, if they match the pin. */
export async function storeFiles(context: Context, pin: Pin, from: string, files = filesIn(from)): Promise<Installed> {
  const hash = await contentHash(context, from, files);
  verifyHashes(`The provider in ${from}`, [hash], pin.hashes);
  if (existsSync(folderFor(context, hash))) return openStored(context, hash);
  return withStaging(context, async (staging) => {
    const staged = join(staging, "files");
    for (const name of files) {
      await mkdir(dirname(join(staged, name)), { recursive: true });
      await copyFile(join(from, name), join(staged, name), constants.COPYFILE_FICLONE);
      await chmod(join(staged, name), 0o755);
    }
    return keep(context, staged, hash, [releaseKey(pin)]);
  });
}

/** Unpacks a provider's zip archive in, if it matches the pin. */
export function storeArchive(context: Context, pin: Pin, archive: string, what: string): Promise<Installed> {
  return withStaging(context, async (staging) => {
    const staged = join(staging, "files");
    const packed = await archiveHash(context, archive);
    const { unzip } = await import("./unzip.js");
    unzip(archive, staged, what);
    const hash = await contentHash(context, staged);
    verifyHashes(what, [packed, hash], pin.hashes);
    programIn(staged, what);
    return keep(context, staged, hash, [packed, releaseKey(pin)]);
  });
}
