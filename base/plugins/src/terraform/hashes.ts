// Terraform's checksums: `zh:` is that of a zip archive, and `h1:` that of the files in it.
import { createHash } from "node:crypto";
import { createReadStream, readdirSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import { MEGABYTE } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { readNote, writeNote, type Context } from "./cache-folder.js";
import { LOCK_FILE } from "./pin.js";

/** A provider can be over a gigabyte, so the digest of a large file is remembered until the file is touched. */
async function fileDigest(context: Context, file: string): Promise<string> {
  const { dev, ino, size, mtimeNs, ctimeNs } = statSync(file, { bigint: true });
  const stamp = size > MEGABYTE ? [dev, ino, size, mtimeNs, ctimeNs].join() : undefined;
  const remembered = stamp && (await readNote(context, "digests", stamp))?.toString();
  if (remembered) return remembered;
  const hash = createHash("sha256");
  await pipeline(createReadStream(file, { highWaterMark: MEGABYTE }), hash);
  const digest = hash.digest("hex");
  if (stamp) writeNote(context, "digests", stamp, digest);
  return digest;
}

export async function archiveHash(context: Context, file: string): Promise<string> {
  return `zh:${await fileDigest(context, file)}`;
}

export function filesIn(folder: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names.filter((name) => statSync(join(folder, name)).isFile()).map((name) => name.replaceAll(sep, "/"));
}

export async function contentHash(context: Context, folder: string, files = filesIn(folder)): Promise<string> {
  const hash = createHash("sha256");
  for (const name of files.toSorted()) hash.update(`${await fileDigest(context, join(folder, name))}  ${name}\n`);
  return `h1:${hash.digest("base64")}`;
}

/** With nothing pinned, anything passes. */
export function verifyHashes(what: string, found: readonly string[], pinned: readonly string[], fix?: string): void {
  if (pinned.length === 0 || found.some((hash) => pinned.includes(hash))) return;
  const expected = pinned.length === 1 ? `the pinned checksum is ${pinned[0]}` : "no pinned checksum matches";
  throw new UserError(`${what} has the checksum ${found.join(" and ")}, but ${expected}.`, {
    code: "terraform/bad-checksum",
    fix: fix ?? `It was not run. If you trust it, take the provider out of ${LOCK_FILE} and run \`purlin install\`.`,
  });
}
