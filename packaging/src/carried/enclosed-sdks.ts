// SDKs that no registry has, such as a Terraform provider's, travel inside the package under their own names.
import { basename, dirname, join } from "node:path";
import { TARGETS, type Runtime } from "@purlin/codegen";
import { SDK_NAMES } from "@purlin/langhost";
import { bindSpec, SYSTEM_MODULE, type PackageSpec } from "@purlin/schema";
import { packageVersion } from "@purlin/support";
import { findOwner } from "../added/owners.js";
import { UserError } from "../error-codes.js";
import { manifestOf } from "../inference/folder.js";
import { isLocalRange } from "../inference/installed-sdks.js";
import { FILE_LIST } from "../packages/file-list.js";
import { manifestText, type Ranges } from "../packages/package-manifest.js";
import { withSdkImports } from "../packages/sdk-imports.js";
import type { PackageFile } from "../packages/source.js";
import { isPath, SCHEMA_FILE } from "../plugins/resolvers/packages.js";
import { packedPaths, readPackageFile } from "./author-files.js";
import type { Dependencies } from "./dependencies.js";

export interface EnclosedSdk {
  readonly npmName: string;
  readonly version: string;
  /** Whether the schema refers to it, so that programs need it too, and not only the plugin. */
  readonly isPublic: boolean;
  /** By path inside the SDK. */
  readonly files: ReadonlyMap<string, PackageFile>;
  /** What it needs from a registry. An installer fetches nothing for a package that came inside another. */
  readonly needs: Ranges;
}

/** A copy of the SDK is of no use to someone who cannot get its plugin. */
function checkPluginIsPublic(npmName: string, folder: string): void {
  const { pulumi } = manifestOf(folder);
  if (pulumi?.server || basename(dirname(folder)) !== "sdks") return;
  const added = findOwner(join(folder, "../..")).packages.get(basename(folder));
  if (!added || !isPath(added.source) || SCHEMA_FILE.test(added.source)) return;
  throw new UserError(
    `The provider uses ${npmName}, whose plugin is at ${added.source} and nowhere that its users can reach.`,
    {
      code: "package/no-plugin",
      at: added.at,
      fix: "Publish that provider first, and install it from the registry in place of this entry.",
    },
  );
}

async function copy(npmName: string, folder: string, runtime: Runtime): Promise<Omit<EnclosedSdk, "isPublic">> {
  const files = new Map<string, PackageFile>();
  // Pulumi compiles a local SDK into a folder that its .gitignore lists.
  for (const path of await packedPaths(folder, { files: ["**/*"] })) {
    const file = readPackageFile(join(folder, path));
    const content = /\.[jt]s$/.test(path) ? withSdkImports(String(file.content), runtime) : file.content;
    if (path !== FILE_LIST) files.set(path, { ...file, content });
  }
  const manifest = manifestOf(folder);
  const { dependencies = {}, version = "0.0.0" } = manifest;
  const emptied = { dependencies: undefined, devDependencies: undefined, scripts: undefined };
  files.set("package.json", { content: manifestText({ ...manifest, ...emptied, name: npmName, version }) });
  const needs = Object.entries(dependencies).filter(
    ([name, range]) => !SDK_NAMES.includes(name) && !isLocalRange(range),
  );
  return { npmName, version, files, needs: Object.fromEntries(needs) };
}

/** `purlin/system` alone, on the published SDK, for programs that have no Purlin. */
async function systemSdk(): Promise<EnclosedSdk> {
  const [target, { systemSchema }] = await Promise.all([TARGETS.nodejs(), import("@purlin/providers/system")]);
  const texts = target.generate(bindSpec(systemSchema as PackageSpec), { runtime: "@pulumi/pulumi", embedded: true });
  const files = new Map([...texts].map(([path, content]) => [`system/${path}`, { content }]));
  const [npmName, version] = ["purlin", packageVersion()];
  files.set("package.json", { content: manifestText({ name: npmName, version }) });
  return { npmName, version, files, needs: {}, isPublic: true };
}

export async function enclosedSdks(
  { enclosed }: Dependencies,
  spec: PackageSpec,
  runtime: Runtime,
): Promise<EnclosedSdk[]> {
  const referred = Object.values(spec.language?.nodejs?.providerNameToModuleName ?? {});
  const sdks: EnclosedSdk[] = [];
  for (const npmName of [...enclosed.keys()].sort()) {
    const folder = enclosed.get(npmName)!;
    checkPluginIsPublic(npmName, folder);
    sdks.push({ ...(await copy(npmName, folder, runtime)), isPublic: referred.includes(npmName) });
  }
  if (referred.includes(SYSTEM_MODULE) && runtime !== "purlin") sdks.push(await systemSdk());
  return sdks;
}
