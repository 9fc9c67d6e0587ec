// Everything that is kept about Terraform providers under PULUMI_HOME. Any of it can be fetched or worked out again.
import { createHash, randomUUID } from "node:crypto";
import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { pulumiHome } from "@purlin/support";
import { readCache, writeCache } from "@purlin/support/files";
import type { Environment } from "../index.js";

export interface Context {
  readonly projectDir: string;
  readonly env: Environment;
  readonly log: (message: string) => void;
  readonly signal?: AbortSignal;
}

type Area = "providers" | "aliases" | "digests" | "schemas" | "staging";

const KEY_LENGTH = 32;

/** Any text can be a key. */
export function cachePath({ env, projectDir }: Context, area: Area, key: string): string {
  const name = createHash("sha256").update(key).digest("hex").slice(0, KEY_LENGTH);
  return join(pulumiHome({ env, cwd: projectDir }), "terraform", area, name);
}

export async function readNote(context: Context, area: Area, key: string): Promise<Buffer | undefined> {
  return readCache(cachePath(context, area, key));
}

export function writeNote(context: Context, area: Area, key: string, content: string | Buffer): void {
  writeCache(cachePath(context, area, key), content);
}

/** Runs `work` with an empty folder on the cache's disk, and removes what is left of it. */
export async function withStaging<T>(context: Context, work: (folder: string) => Promise<T>): Promise<T> {
  const folder = cachePath(context, "staging", randomUUID());
  await mkdir(folder, { recursive: true });
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
