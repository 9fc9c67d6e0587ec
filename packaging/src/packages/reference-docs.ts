// `package gen-docs` and `package info`.
import { resolve } from "node:path";
import { selectModules, TARGETS } from "@purlin/codegen";
import type { PackageModel } from "@purlin/schema";
import type { GenSdkRequest } from "./gen-sdk.js";
import { generatedSchema } from "./generated-schema.js";
import { loadPackage, type PackageRequest } from "./load.js";
import { folderChanges, updateFolder, type FolderChanges } from "./output-folder.js";

export interface GeneratedDocs extends FolderChanges {
  readonly name: string;
  readonly folder: string;
  readonly pageCount: number;
}

async function loadSelected(request: PackageRequest): Promise<{ model: PackageModel; version: string | undefined }> {
  const source = generatedSchema(request.source, request.dir) ?? request.source;
  const { model, version, found } = await loadPackage({ ...request, source });
  const { only = [] } = request;
  if (only.length === 0 || found.trimmed) return { model, version };
  return { model: selectModules(model, only, (await TARGETS.nodejs()).names(model)), version };
}

export async function genDocs(request: PackageRequest & Pick<GenSdkRequest, "out" | "check">): Promise<GeneratedDocs> {
  const { model, version } = await loadSelected(request);
  const pages = (await TARGETS.docs()).generate(model, { version });
  const files = new Map(Array.from(pages, ([path, content]) => [path, { content }]));
  const folder = resolve(request.dir, request.out);
  const changes = request.check ? folderChanges(folder, files) : updateFolder(folder, files);
  return { name: model.name, folder, pageCount: files.size, ...changes };
}

/** A member's page, or else the index, as text for a terminal. */
export async function describePackage(request: PackageRequest, member: string | undefined): Promise<string> {
  const { model, version } = await loadSelected(request);
  return (await TARGETS.docs()).describe(model, member, { version });
}
