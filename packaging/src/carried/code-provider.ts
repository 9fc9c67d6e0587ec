// A provider or component that is a folder of TypeScript or JavaScript, on either SDK.
import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import type { PackageSpec } from "@purlin/schema";
import { entryOf, manifestOf, withHeader, writtenSchema } from "../inference/folder.js";
import { withReferences } from "../inference/references.js";
import type { BuildRequest } from "../packages/build.js";
import { getSchema, loadWithSecretFields, type LoadedPackage } from "../packages/load.js";
import { recordedPath, statsOf } from "../packages/paths.js";
import type { FoundSchema, PackageExtras, SchemaRequest } from "../packages/source.js";
import { executableName } from "../packed/platforms.js";
import { inferFolder } from "../plugins/source/infer.js";
import { isNodePlugin, isSourcePlugin, runsOnPurlin } from "../plugins/source/runtimes.js";
import { codeExtras, type CodeProvider } from "./code-extras.js";

const LONGEST_FIRST_LINE = 100;
const LARGEST_SCRIPT = 64 * 2 ** 20;

/** The provider's own executable, if its folder has one. */
export function executableIn(folder: string): string | undefined {
  const names = readdirSync(folder).filter((name) => name.startsWith(executableName("")));
  const files = names.sort().map((name) => join(folder, name));
  return files.find((file) => statsOf(file)?.isFile() && !/\.(gz|tgz|zip)$/.test(file));
}

function isNodeScript(file: string): boolean {
  if ((statsOf(file)?.size ?? 0) > LARGEST_SCRIPT) return false;
  return /^#!.*\b(node|tsx|ts-node)\b/.test(readFileSync(file).toString("utf8", 0, LONGEST_FIRST_LINE));
}

/** Nothing for a binary, a provider in another language, or a package that parameters make. */
export function codeProviderAt({ dir, source, args }: SchemaRequest): CodeProvider | undefined {
  const given = resolve(dir, source);
  if (args.length > 0 || !statsOf(given)?.isDirectory() || !isSourcePlugin(given)) return undefined;
  const folder = realpathSync(given);
  const executable = executableIn(folder);
  if (executable ? !isNodeScript(executable) : !isNodePlugin(folder)) return undefined;
  return { folder, entry: executable ?? entryOf(folder), isOnPublishedSdk: !runsOnPurlin(folder) };
}

/** The author's range of the published SDK says which of its features the code needs. */
function withSdkRange(schema: PackageSpec, folder: string): PackageSpec {
  const manifest = manifestOf(folder);
  const nodejs = { ...schema.language?.nodejs };
  for (const section of ["dependencies", "peerDependencies"] as const) {
    const range = manifest[section]?.["@pulumi/pulumi"];
    if (range) nodejs[section] = { ...nodejs[section], "@pulumi/pulumi": range };
  }
  return { ...schema, language: { ...schema.language, nodejs } };
}

/** The schema of a folder's provider, under the name and version of its package.json. */
export async function findAuthored(folder: string, request: SchemaRequest): Promise<FoundSchema> {
  const given = writtenSchema(folder) ?? ((await getSchema(request)) as PackageSpec);
  const schema = withSdkRange(withReferences(withHeader(folder, given), folder), folder);
  return { schema, origin: request.source, record: { source: recordedPath(request.dir, folder) } };
}

/** The published SDK checks the types when it starts a provider from its source. */
export async function checkTypes(
  { folder, isOnPublishedSdk }: CodeProvider,
  { env, dir }: SchemaRequest,
): Promise<void> {
  if (isOnPublishedSdk || executableIn(folder)) return;
  await inferFolder(folder, { env, cwd: dir, typeCheck: true });
}

export async function loadCodeProvider(provider: CodeProvider, request: BuildRequest): Promise<LoadedPackage> {
  const loaded = await loadWithSecretFields(request, () => findAuthored(provider.folder, request));
  const extras = (): Promise<PackageExtras> => codeExtras(provider, loaded, request);
  return { ...loaded, found: { ...loaded.found, extras } };
}
