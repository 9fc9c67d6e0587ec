import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf } from "@purlin/support";
import { unzipSync, type UnzipFileInfo } from "fflate";
import { UserError } from "../error-codes.js";

const MOST_UNPACKED_BYTES = 4 * 1024 ** 3;

function readEntries(bytes: Buffer): Record<string, Uint8Array> {
  let total = 0;
  const filter = ({ name, originalSize }: UnzipFileInfo): boolean => {
    total += originalSize;
    if (total > MOST_UNPACKED_BYTES) throw new Error("it unpacks to more than the limit of 4 GB");
    if (/^[\\/]|:|(^|[\\/])\.\.([\\/]|$)/.test(name)) throw new Error(`the entry "${name}" points outside it`);
    return !name.endsWith("/");
  };
  return unzipSync(bytes, { filter });
}

export function unzip(archive: string, folder: string, what: string): void {
  let entries: Record<string, Uint8Array>;
  try {
    entries = readEntries(readFileSync(archive));
  } catch (error) {
    throw new UserError(`${what} cannot be unpacked: ${messageOf(error)}.`, { code: "terraform/bad-archive" });
  }
  mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(entries)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    // The library does not give modes, and a provider may run the helpers beside it.
    writeFileSync(join(folder, name), content, { mode: 0o755 });
  }
}
