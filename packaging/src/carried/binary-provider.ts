// A provider that is a binary. Its SDK's package gets one optional dependency for each platform.
import { resolve } from "node:path";
import { TARGETS } from "@purlin/codegen";
import { UserError } from "../error-codes.js";
import { manifestOf, NPM_SCHEME, writtenSchema } from "../inference/folder.js";
import type { BuildRequest } from "../packages/build.js";
import { loadWithSecretFields, type LoadedPackage } from "../packages/load.js";
import type { PackageExtras } from "../packages/source.js";
import { executableName, platformPackage } from "../packed/platforms.js";
import { documents } from "./author-files.js";
import { authorFields } from "./author-manifest.js";
import type { Build } from "./builds.js";
import { executableIn, findAuthored } from "./code-provider.js";
import { binaryLauncher } from "./launchers.js";
import { LAUNCHER } from "./layout.js";
import { usageFor } from "./usage.js";

/** `folder` is the source, where that is a folder with the author's package.json. */
export function loadBinaryProvider(request: BuildRequest, folder: string | undefined): Promise<LoadedPackage> {
  if (folder === undefined) return loadWithSecretFields(request);
  if (!writtenSchema(folder) && !executableIn(folder)) {
    throw new UserError("The folder has neither a schema.json nor the provider's binary to ask for one.", {
      code: "plugin/no-schema",
      at: { file: resolve(request.dir, request.source) },
      fix: "Put one of them there.",
    });
  }
  return loadWithSecretFields(request, () => findAuthored(folder, request));
}

export async function withBuilds(
  loaded: LoadedPackage,
  builds: readonly Build[],
  { runtime = "purlin" }: BuildRequest,
  folder: string | undefined,
): Promise<LoadedPackage> {
  const { model, version, found } = loaded;
  const npmName = (await TARGETS.nodejs()).names(model).packageName;
  const extras = async (): Promise<PackageExtras> => {
    const files = new Map(folder === undefined ? [] : documents(folder));
    files.set(LAUNCHER, await binaryLauncher({ npmName, provider: model.name }));
    const manifest = {
      ...(folder !== undefined && authorFields(manifestOf(folder))),
      optionalDependencies: Object.fromEntries(
        builds.map(({ platform }) => [platformPackage(npmName, platform), version]),
      ),
      bin: { [executableName(model.name)]: LAUNCHER },
    };
    return { files, manifest, usage: usageFor(runtime, files) };
  };
  const spec = { ...model.spec, pluginDownloadURL: model.spec.pluginDownloadURL || NPM_SCHEME + npmName };
  return { ...loaded, model: { ...model, spec }, found: { ...found, extras } };
}
