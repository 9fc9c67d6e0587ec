import { resolve } from "node:path";
import { fileSource } from "./file-source.js";
import { statsOf } from "./paths.js";
import { pluginSource } from "./plugin-source.js";
import type { FoundSchema, SchemaRequest, SchemaSource } from "./source.js";

/** Tried in order. Each is loaded only for a request that can be its own, so a plain file loads none of them. */
const SOURCES: readonly SchemaSource[] = [
  async (request) => {
    if (!/^terraform-provider(@|$)/.test(request.source)) return undefined;
    return (await import("../terraform/source.js")).terraformSource(request);
  },
  fileSource,
  async (request) => {
    if (!statsOf(resolve(request.dir, request.source))?.isDirectory()) return undefined;
    return (await import("../plugins/source/schema-source.js")).providerFolderSource(request);
  },
];

export async function findSchema(request: SchemaRequest): Promise<FoundSchema> {
  for (const source of SOURCES) {
    const found = await source(request);
    if (found) return found;
  }
  return pluginSource(request);
}
