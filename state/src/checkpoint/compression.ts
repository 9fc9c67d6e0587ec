import type * as Zlib from "node:zlib";
import { promisify } from "node:util";
import { lazyModule, messageOf, UserError } from "@purlin/support";
import { backendSwitch, type Env } from "../environment.js";

const zlib = lazyModule(() => require("node:zlib") as typeof Zlib);

/** What follows `.json` in a stored file's name. */
export const COMPRESSION_SUFFIXES = ["", ".gz", ".zst"] as const;
export type CompressionSuffix = (typeof COMPRESSION_SUFFIXES)[number];

const GZIP_MAGIC = "1f8b";
const ZSTD_MAGIC = "28b52ffd";
/** Below the longest text that Node can hold. */
const LARGEST_STATE_BYTES = 500 * 2 ** 20;

type Codec = (bytes: Buffer, options?: { maxOutputLength: number }) => Buffer;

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

export async function compress(bytes: Buffer, suffix: CompressionSuffix): Promise<Buffer> {
  if (suffix === ".zst") return zstd("zstdCompressSync")(bytes);
  return suffix === ".gz" ? promisify(zlib.gzip)(bytes) : bytes;
}

/** Goes by the content, as Pulumi does, since some stores decompress on the way. */
export function decompress(bytes: Buffer, file: string): Buffer {
  const magic = bytes.toString("hex", 0, 4);
  if (magic !== ZSTD_MAGIC && !magic.startsWith(GZIP_MAGIC)) return bytes;
  const codec: Codec = magic === ZSTD_MAGIC ? zstd("zstdDecompressSync") : zlib.gunzipSync;
  try {
    return codec(bytes, { maxOutputLength: LARGEST_STATE_BYTES });
  } catch (cause) {
    const problem = `The file cannot be decompressed: ${messageOf(cause)}.`;
    throw new UserError(problem, { code: "state/damaged", at: { file }, cause });
  }
}
