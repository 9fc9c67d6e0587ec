import type * as Zlib from "node:zlib";
import { promisify } from "node:util";
import { backendSwitch, errorCode, lazyModule, messageOf, type Env } from "@purlin/support";
import { UserError } from "../error-codes.js";

const zlib = lazyModule(() => require("node:zlib") as typeof Zlib);

/** What follows `.json` in a stored file's name. */
export const COMPRESSION_SUFFIXES = ["", ".gz", ".zst"] as const;
export type CompressionSuffix = (typeof COMPRESSION_SUFFIXES)[number];

const GZIP_MAGIC = "1f8b";
const ZSTD_MAGIC = "28b52ffd";
const MEGABYTE = 2 ** 20;
/** A file may expand to this size, or further if it is large itself. */
const USUAL_EXPANSION_BYTES = 500 * MEGABYTE;
const GREATEST_RATIO = 100;
/** The most that Node reads, writes or hashes at once. */
const LARGEST_STATE_BYTES = 2048 * MEGABYTE - 1;

type Codec = (bytes: Buffer, options?: { maxOutputLength: number; chunkSize: number }) => Buffer;

function zstd(name: "zstdCompressSync" | "zstdDecompressSync"): Codec {
  const codec = (zlib as unknown as Partial<Record<string, Codec>>)[name];
  if (codec) return codec;
  throw new UserError("State that is compressed with zstd needs Node 22.15 or later.", {
    code: "state/unsupported",
    fix: "Upgrade Node, or have Pulumi save the stack once without PULUMI_DIY_BACKEND_ZSTD.",
  });
}

export function compressionFor(env: Env): CompressionSuffix {
  if (!backendSwitch(env, "ZSTD")) return backendSwitch(env, "GZIP") ? ".gz" : "";
  // Found out now, and not when an update has to be saved.
  zstd("zstdCompressSync");
  return ".zst";
}

function expansionLimit(compressed: Buffer): number {
  return Math.min(Math.max(USUAL_EXPANSION_BYTES, compressed.length * GREATEST_RATIO), LARGEST_STATE_BYTES);
}

export async function compress(bytes: Buffer, suffix: CompressionSuffix): Promise<Buffer> {
  if (suffix === "") return bytes;
  const gzip = promisify(zlib.gzip);
  const compressed = suffix === ".zst" ? zstd("zstdCompressSync")(bytes) : await gzip(bytes);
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

/** Goes by the content, as Pulumi does, since some stores decompress on the way. */
export function decompress(bytes: Buffer, file: string, limit: number = expansionLimit(bytes)): Buffer {
  const magic = bytes.toString("hex", 0, 4);
  if (magic !== ZSTD_MAGIC && !magic.startsWith(GZIP_MAGIC)) return bytes;
  const codec: Codec = magic === ZSTD_MAGIC ? zstd("zstdDecompressSync") : zlib.gunzipSync;
  try {
    return codec(bytes, { maxOutputLength: limit, chunkSize: Math.min(bytes.length * 16 + 64, MEGABYTE) });
  } catch (cause) {
    if (errorCode(cause) === "ERR_BUFFER_TOO_LARGE") throw expandsTooFar(limit, file);
    const problem = `The file cannot be decompressed: ${messageOf(cause)}.`;
    throw new UserError(problem, { code: "state/damaged", at: { file }, cause });
  }
}
