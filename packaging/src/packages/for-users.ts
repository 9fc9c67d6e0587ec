import { resolve } from "node:path";
import type { BuildRequest } from "./build.js";
import { loadWithSecretFields, type LoadedPackage } from "./load.js";
import { statsOf } from "./paths.js";

/**
 * Loads a package that is meant for other projects, so that it carries a provider that is a folder of code.
 * One that `package add` makes runs that folder itself, so that an edit needs no second `package add`.
 */
export async function loadForUsers(request: BuildRequest): Promise<LoadedPackage> {
  if (!statsOf(resolve(request.dir, request.source))?.isDirectory()) return loadWithSecretFields(request);
  const { codeProviderAt, loadCodeProvider } = await import("../carried/code-provider.js");
  const provider = codeProviderAt(request);
  return provider ? loadCodeProvider(provider, request) : loadWithSecretFields(request);
}
