import type * as Zlib from "node:zlib";
import { promisify } from "node:util";
import { backendSwitch, errorCode, lazyModule, messageOf, type Env } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { LARGEST_STATE_BYTES, MEGABYTE } from "./limits.js";
import { unzstd } from "./zstd.js";

const zlib = lazyModule(() => require("node:zlib") as typeof Zlib);

/** What follows `.json` in a stored file's name. */
export const COMPRESSION_SUFFIXES = ["", ".gz", ".zst"] as const;
export type CompressionSuffix = (typeof COMPRESSION_SUFFIXES)[number];

const GZIP_MAGIC = "1f8b";
const ZSTD_MAGIC = "28b52ffd";
/** A file may expand to this size, or further if it is large itself. */
const USUAL_EXPANSION_BYTES = 500 * MEGABYTE;
const GREATEST_RATIO = 100;

/** Node 20 cannot write zstd. Pulumi reads gzip whichever it is set to write. */
export function compressionFor(env: Env): CompressionSuffix {
  return backendSwitch(env, "GZIP") || backendSwitch(env, "ZSTD") ? ".gz" : "";
}

function expansionLimit(compressed: Buffer): number {
  return Math.min(Math.max(USUAL_EXPANSION_BYTES, compressed.length * GREATEST_RATIO), LARGEST_STATE_BYTES);
}

/** An existing `.zst` file gets gzip too, which every reader tells by its content. */
export async function compress(bytes: Buffer, suffix: CompressionSuffix): Promise<Buffer> {
  if (suffix === "") return bytes;
  const gzip = promisify(zlib.gzip);
  const compressed = await gzip(bytes);
  if (bytes.length <= expansionLimit(compressed)) return compressed;
  // It would be refused when it is read. This kind of gzip shrinks by 8 times at most.
  return gzip(bytes, { strategy: zlib.constants.Z_HUFFMAN_ONLY });
}

function expandsTooFar(limit: number, file: string): UserError {
  return new UserError(`The file expands to more than ${Math.floor(limit / MEGABYTE)} MB, which is its limit.`, {
    code: "state/damaged",
    at: { file },
    fix: "If it is a real state, decompress it first.",
  });
}

/** Nothing, if the result would be longer than `limit`. */
function gunzip(bytes: Buffer, limit: number): Buffer | undefined {
  try {
    return zlib.gunzipSync(bytes, { maxOutputLength: limit, chunkSize: Math.min(bytes.length * 16 + 64, MEGABYTE) });
  } catch (error) {
    if (errorCode(error) === "ERR_BUFFER_TOO_LARGE") return undefined;
    throw error;
  }
}

/** Goes by the content, as Pulumi does, since some stores decompress on the way. */
export function decompress(bytes: Buffer, file: string, limit: number = expansionLimit(bytes)): Buffer {
  const magic = bytes.toString("hex", 0, 4);
  if (magic !== ZSTD_MAGIC && !magic.startsWith(GZIP_MAGIC)) return bytes;
  let expanded: Buffer | undefined;
  try {
    expanded = magic === ZSTD_MAGIC ? unzstd(bytes, limit) : gunzip(bytes, limit);
  } catch (cause) {
    const problem = `The file cannot be decompressed: ${messageOf(cause)}.`;
    throw new UserError(problem, { code: "state/damaged", at: { file }, cause });
  }
  if (!expanded) throw expandsTooFar(limit, file);
  return expanded;
}
