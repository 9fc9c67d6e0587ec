// Providers that are given as a file.
import { existsSync, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { UserError } from "../error-codes.js";
import type { Context } from "./cache-folder.js";
import { contentHash, verifyHashes } from "./hashes.js";
import { readLock } from "./lock-file.js";
import type { Pin } from "./pin.js";
import { checkIsProgram } from "./program.js";
import { findStored, programIn, storeFiles, type Installed } from "./store.js";

/** Such as `terraform-provider-random_v3.7.2_x5`. */
const FILE_NAME = /^terraform-provider-([a-z][a-z0-9-]*)(?:_v?(\d+\.\d+\.\d+(?:-[0-9a-z.-]+)?))?(?:_.*)?$/;

export function describedByName(file: string): { name?: string; version?: string } {
  const [, name, version] =
    FILE_NAME.exec(
      basename(file)
        .toLowerCase()
        .replace(/\.exe$/, ""),
    ) ?? [];
  return { name, version };
}

/** `source` is the program, or the folder that it is in. */
export async function openLocal(context: Context, source: string): Promise<Installed> {
  const path = resolve(context.projectDir, source);
  if (!existsSync(path)) {
    throw new UserError(`There is no file ${path}.`, { code: "terraform/not-found", fix: "Check the path." });
  }
  const file = statSync(path).isDirectory() ? programIn(path, `The folder ${path}`) : path;
  await checkIsProgram(file);
  return { file, hash: await contentHash(context, dirname(file), [basename(file)]) };
}

export function verifyLocal({ file, hash }: Installed, pin: Pin): void {
  const fix = `It was not run. If it was meant to change, run \`purlin package add terraform-provider ${pin.source}\`.`;
  verifyHashes(file, [hash], pin.hashes, fix);
}

/** The copy lets a stack be destroyed after the file has gone or changed. */
export async function keepCopy(context: Context, pin: Pin, { file }: Installed): Promise<void> {
  await storeFiles(context, pin, dirname(file), [basename(file)]);
}

/** The project's own file comes first, so that one which has changed is noticed. */
export async function locateLocal(context: Context, pin: Pin): Promise<Installed> {
  const exists = ({ source }: Pin): boolean => existsSync(resolve(context.projectDir, source));
  const open = async (own: Pin): Promise<Installed> => {
    const installed = await openLocal(context, own.source);
    verifyLocal(installed, own);
    return installed;
  };
  const current = readLock(context.projectDir).find(({ name }) => name === pin.name);
  const isCurrent = current?.hashes.some((hash) => pin.hashes.includes(hash));
  if (current && isCurrent && exists(current)) return open(current);
  const stored = await findStored(context, pin);
  if (stored) return stored;
  // State may name a build that is gone. The one that the project has moved on to can read its resources.
  const fallback = [current ?? pin, pin].find(exists);
  if (fallback) return open(fallback);
  throw new UserError(`The Terraform provider ${pin.name} ${pin.version} was added from a file, which is not here.`, {
    code: "terraform/not-found",
    fix: `Get ${basename(pin.source)} and run \`purlin package add terraform-provider PATH\` with it.`,
  });
}
