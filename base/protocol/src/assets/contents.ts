import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import type { Asset } from "../values/index.js";

/** Pulumi leaves its own bookkeeping out of a folder's archive. */
export const LEFT_OUT = ".pulumi";

export type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export interface Contents {
  readonly size: number;
  readonly chunks: Chunks;
}

export function inMemory(bytes: Uint8Array): Contents {
  return { size: bytes.length, chunks: [bytes] };
}

export async function digestOf(chunks: Chunks): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest("hex");
}

export async function openAsset(
  asset: Pick<Asset, "path" | "uri"> & { text?: string },
  folder: string,
): Promise<Contents> {
  if (asset.path) return openFile(path.resolve(folder, asset.path));
  if (asset.uri) return openUri(new URL(asset.uri));
  return inMemory(Buffer.from(asset.text ?? ""));
}

export async function openFile(file: string): Promise<Contents> {
  const info = await stat(file);
  if (info.isDirectory()) throw new Error(`${file} is a folder. Use a FileArchive for it.`);
  if (!info.isFile()) throw new Error(`${file} is not a regular file.`);
  // Opened only when it is read, so that a file which is passed over holds no descriptor.
  return { size: info.size, chunks: { [Symbol.asyncIterator]: () => createReadStream(file)[Symbol.asyncIterator]() } };
}

async function openUri(url: URL): Promise<Contents> {
  if (url.protocol === "file:") return openFile(fileURLToPath(url));
  if (url.protocol !== "http:" && url.protocol !== "https:")
    throw new Error("Only file, http and https URLs are supported.");
  const response = await fetch(url);
  if (!response.ok) throw new Error(`The server answered ${response.status} ${response.statusText}.`);
  return inMemory(new Uint8Array(await response.arrayBuffer()));
}
