// The second half of `pulumi package add`: the program gets the SDKs that were generated for it.
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { nearestPackage, SDK_NAMES, type ProgramSpec } from "@purlin/langhost";
import type { LinkRequest } from "@purlin/protocol/messages";
import { portableRelative } from "@purlin/support";
import { readJsonObject } from "@purlin/support/files";
import { dependOnFolder } from "../added/dependencies.js";
import { OwnerManifest } from "../added/owner-manifest.js";
import { importName } from "../added/sdk-model.js";
import { usesPlugAndPlay } from "../added/node-link.js";
import { UserError } from "../error-codes.js";
import { FILE_LIST } from "../packages/file-list.js";
import { linkPackage } from "../packages/link.js";
import type { PackageManifest } from "../packages/package-manifest.js";
import { generateSdk } from "./generate.js";

function readSdkManifest(folder: string): PackageManifest {
  const file = join(folder, "package.json");
  const sdk = readJsonObject(file, "package/invalid-setting") as PackageManifest;
  if (!SDK_NAMES.includes(sdk.name)) return sdk;
  const fix = "Set language.nodejs.packageName in its schema.";
  throw new UserError(`An added package cannot be named ${sdk.name}.`, { code: "package/name-taken", fix });
}

/** The CLI has an SDK generated before it tells for which program, so that one is for Purlin. */
async function regenerateForPublishedSdk(directory: string, loaderTarget: string, program: ProgramSpec): Promise<void> {
  if (!existsSync(join(directory, FILE_LIST))) return;
  const schema = readFileSync(join(directory, "schema.json"), "utf8");
  await generateSdk(
    { directory, schema, loaderTarget, extraFiles: {} },
    { dir: program.projectDir, env: program.env, log: () => {}, runtime: "@pulumi/pulumi" },
  );
}

/** The CLI records the packages in Pulumi.yaml, and has the package manager run afterwards. */
export async function linkSdks({ packages, loaderTarget }: LinkRequest, program: ProgramSpec): Promise<string> {
  const { projectDir, main = ".", options = {} } = program;
  const dir = nearestPackage(resolve(projectDir, main))?.folder ?? projectDir;
  const owner = { dir, file: join(dir, "package.json"), runtime: { name: program.runtime, options } };
  const manifest = new OwnerManifest(owner);
  const imports: string[] = [];
  for (const { package: plugin, path } of packages) {
    const folder = resolve(projectDir, path);
    if (manifest.runtime === "@pulumi/pulumi") await regenerateForPublishedSdk(folder, loaderTarget, program);
    const sdk = readSdkManifest(folder);
    const isBareLink = dependOnFolder(manifest, owner, sdk.name, portableRelative(dir, folder));
    for (const [name, range] of Object.entries(sdk.dependencies ?? {})) {
      if (isBareLink && !manifest.ranges.has(name)) manifest.setDependency(name, range);
    }
    if (!usesPlugAndPlay(dir)) linkPackage(dir, sdk.name, folder);
    const { name = sdk.name } = plugin?.parameterization ?? plugin?.extension ?? plugin ?? {};
    imports.push(`  import * as ${importName(name)} from "${sdk.name}";\n`);
  }
  await manifest.file.save();
  return `Import it in your program with:\n\n${imports.join("")}`;
}
