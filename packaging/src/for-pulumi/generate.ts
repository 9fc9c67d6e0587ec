// `pulumi package gen-sdk`, and the first half of `pulumi package add`.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { GeneratePackageRequest } from "@purlin/protocol/messages";
import type { Place } from "../added/entries.js";
import { buildPackage, type BuildRequest } from "../packages/build.js";
import { loadPackage, type LoadedPackage } from "../packages/load.js";
import { createFiles, updateFolder } from "../packages/output-folder.js";
import { withScratchFolder } from "../packages/scratch.js";
import type { FoundSchema } from "../packages/source.js";
import { referencedSchemas } from "./references.js";

const ORIGIN = "schema.json";

async function loadWithReferences(
  { schema, loaderTarget }: GeneratePackageRequest,
  request: BuildRequest,
  scratch: string,
): Promise<LoadedPackage> {
  const find = (): Promise<FoundSchema> => Promise.resolve({ schema, origin: ORIGIN, record: { source: ORIGIN } });
  const alone = await loadPackage(request, find);
  const files = loaderTarget ? await referencedSchemas(alone.model, loaderTarget) : undefined;
  if (!files?.size) return alone;
  createFiles(scratch, files);
  const references = [...files.keys()].map((name) => join(scratch, name));
  // Its warnings have been logged.
  return loadPackage({ ...request, references, log: () => {} }, find);
}

function writeOverlay({ extraFiles }: GeneratePackageRequest, folder: string): string | undefined {
  const files = new Map(Object.entries(extraFiles).map(([path, bytes]) => [path, { content: Buffer.from(bytes) }]));
  if (files.size === 0) return undefined;
  mkdirSync(folder);
  createFiles(folder, files);
  return folder;
}

export function generateSdk(
  asked: GeneratePackageRequest,
  place: Place & Pick<BuildRequest, "runtime">,
): Promise<void> {
  return withScratchFolder(async (scratch) => {
    const request = { ...place, source: ORIGIN, args: [], overlay: writeOverlay(asked, join(scratch, "overlay")) };
    const loaded = await loadWithReferences(asked, request, scratch);
    const { files } = await buildPackage(loaded, request, "gen-sdk");
    updateFolder(asked.directory, files);
  });
}
