import { publishPython, type PythonPublishRequest } from "@purlin/packaging/release";
import type { Context } from "../../kit/context.js";
import { formatBytes } from "../plugin/sizes.js";
import { printSummary } from "./release.js";

export async function publishToIndex(request: PythonPublishRequest, context: Context): Promise<void> {
  const publication = await publishPython(request);
  const { name, version, registry, archives, since } = publication;
  for (const { fileName, bytes } of archives) context.print(`${fileName}: ${formatBytes(bytes.length)}`);
  printSummary(publication, context);
  if (request.dryRun) for (const { bump, message } of since?.changes ?? []) context.print(`  ${bump}: ${message}`);
  context.print(`${request.dryRun ? "Would publish" : "Published"} ${name} ${version} to ${registry}.`);
}
