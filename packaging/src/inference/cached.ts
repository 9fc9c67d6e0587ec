// Inference takes seconds, and a provider that runs from source needs its schema on every start.
import { join } from "node:path";
import { packageVersion } from "@purlin/support";
import { cacheKeyOf, fileStamp, readJsonCache, writeJsonCache, type FileStamp } from "@purlin/support/files";
import type { Inference, InferenceRequest } from "./infer.js";

interface Entry {
  /** Of the request and of the files, as they were read. */
  readonly fingerprint: string;
  readonly inference: Inference;
}

function stampsOf({ folder }: InferenceRequest, files: readonly string[]): FileStamp[] {
  return [join(folder, "tsconfig.json"), ...files].map(fileStamp);
}

function fingerprintOf(request: InferenceRequest, files: readonly string[]): string {
  const { entry, header, componentNames } = request;
  return cacheKeyOf([packageVersion(), entry, header, componentNames, stampsOf(request, files)]);
}

function readFresh(file: string, request: InferenceRequest): Inference | undefined {
  const entry = readJsonCache<Entry>(file);
  try {
    return entry && entry.fingerprint === fingerprintOf(request, entry.inference.files) ? entry.inference : undefined;
  } catch {
    // A file that it rests on can no longer be looked at.
    return undefined;
  }
}

export async function inferWithCache(request: InferenceRequest, cacheFolder: string): Promise<Inference | undefined> {
  const file = join(cacheFolder, `${cacheKeyOf(request.folder).slice(0, 32)}.json`);
  const cached = request.typeCheck ? undefined : readFresh(file, request);
  if (cached) return cached;
  const startedAt = Date.now();
  const inference = (await import("./infer.js")).inferSchema(request);
  const editedMeanwhile = stampsOf(request, inference?.files ?? []).some(({ changedAt = 0 }) => changedAt > startedAt);
  if (inference && !editedMeanwhile)
    writeJsonCache(file, { fingerprint: fingerprintOf(request, inference.files), inference });
  return inference;
}
