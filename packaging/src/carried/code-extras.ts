// What turns the SDK of a provider in TypeScript or JavaScript into an npm package that needs nothing else.
import { join, posix } from "node:path";
import type { Runtime } from "@purlin/codegen";
import { UserError } from "../error-codes.js";
import { manifestOf } from "../inference/folder.js";
import { referencedSdks } from "../inference/references.js";
import type { BuildRequest } from "../packages/build.js";
import type { LoadedPackage } from "../packages/load.js";
import { manifestText } from "../packages/package-manifest.js";
import type { PackageExtras, PackageFile } from "../packages/source.js";
import { executableName } from "../packed/platforms.js";
import { dataFiles, documents, executablesOf } from "./author-files.js";
import { authorFields, dependencyFields } from "./author-manifest.js";
import { bundleCode, type BundledCode } from "./bundle-code.js";
import { Dependencies } from "./dependencies.js";
import { enclosedSdks } from "./enclosed-sdks.js";
import { codeLauncher, dependencyLaunchers, script } from "./launchers.js";
import { BUILT, LAUNCHER, PROVIDER_FOLDER } from "./layout.js";
import { checkNeededArePacked } from "./needed-paths.js";
import { librariesFor, sdkCopy, SYSTEM_PLUGIN } from "./sdk-copy.js";
import { usageFor } from "./usage.js";

export interface CodeProvider {
  readonly folder: string;
  readonly entry: string;
  /** Whether it runs on `@pulumi/pulumi` when it is started from its source. */
  readonly isOnPublishedSdk: boolean;
}

type Files = Map<string, PackageFile>;

const SDK_COPY = `${BUILT}/purlin`;

function addUnder(files: Files, folder: string, added: Iterable<readonly [string, PackageFile]>): void {
  for (const [path, file] of added) files.set(posix.join(folder, path), file);
}

/** The author's files, and those of each bundled package that looks for its own. Paths start at the provider's folder. */
async function filesBesideCode(
  { folder }: CodeProvider,
  { places, needed }: BundledCode,
  version: string | undefined,
  env: NodeJS.ProcessEnv,
): Promise<Files> {
  const files: Files = new Map(await dataFiles(folder, places.has(folder), env));
  const clash = [...files.keys()].find((path) => path === posix.basename(LAUNCHER) || path.startsWith(`${BUILT}/`));
  if (clash) {
    throw new UserError("The package needs this name for its plugin.", {
      code: "provider/bundle",
      at: { file: join(folder, clash) },
      fix: 'Rename it, or leave it out of "files".',
    });
  }
  for (const [owner, home] of places) if (owner !== folder) addUnder(files, home, await dataFiles(owner, true, env));
  files.set("package.json", { content: manifestText({ ...manifestOf(folder), version, files: undefined }) });
  checkNeededArePacked(folder, needed, [...files.keys()]);
  return files;
}

/** Purlin's SDK refuses a dynamic resource inside a plugin, which the published one allows. */
function checkRunsOnPurlin({ entry }: CodeProvider, { code, sdkImports }: BundledCode): void {
  if (!sdkImports.has("@pulumi/pulumi/dynamic") && !/\bextends [\w$.]+\.dynamic\.Resource\b/.test(code)) return;
  throw new UserError("The component declares a dynamic resource, so its plugin must run on the published SDK.", {
    code: "provider/bundle",
    at: { file: entry },
    fix: "Pass --runtime @pulumi/pulumi. That package works under Purlin too.",
  });
}

/** The bundle with its launcher, and with the SDK if the user's project may have none that suits it. */
async function pluginFiles(provider: CodeProvider, bundle: BundledCode, runtime: Runtime): Promise<Files> {
  const sdk = provider.isOnPublishedSdk ? runtime : "purlin";
  if (provider.isOnPublishedSdk && sdk === "purlin") checkRunsOnPurlin(provider, bundle);
  const copy = sdk === runtime ? undefined : SDK_COPY;
  const files: Files = new Map();
  files.set(`${BUILT}/${bundle.name}`, { content: bundle.code });
  // The published SDK reads the package.json beside the code that hosts components.
  files.set(`${BUILT}/package.json`, { content: manifestText({ type: "commonjs" }) });
  files.set(posix.basename(LAUNCHER), await codeLauncher({ sdk, copy }, `./${BUILT}/${bundle.name}`));
  if (copy) addUnder(files, copy, await sdkCopy(bundle.sdkImports));
  return files;
}

/** The plugins that a component needs beside its own, which the Pulumi CLI looks for on `PATH`. */
async function otherLaunchers({ folder }: CodeProvider, dependencies: Dependencies, files: Files): Promise<Files> {
  const launchers = await dependencyLaunchers(Object.keys(dependencies.fetched.dependencies), folder);
  if (files.has(`${SDK_COPY}/${SYSTEM_PLUGIN}`)) {
    launchers.set(executableName("system"), script(`require("./purlin/${SYSTEM_PLUGIN}");`));
  }
  return launchers;
}

export async function codeExtras(
  provider: CodeProvider,
  loaded: LoadedPackage,
  { runtime = "purlin", env }: Pick<BuildRequest, "runtime" | "env">,
): Promise<PackageExtras> {
  const { folder, entry } = provider;
  const { spec, name } = loaded.model;
  const manifest = manifestOf(folder);
  const dependencies = new Dependencies(folder, manifest);
  const bundle = await bundleCode(folder, entry, dependencies);
  for (const sdk of referencedSdks(spec, folder)) dependencies.add(sdk);
  const enclosed = await enclosedSdks(dependencies, spec, runtime);
  const inner = await filesBesideCode(provider, bundle, loaded.version, env);
  addUnder(inner, "", await pluginFiles(provider, bundle, runtime));
  if (inner.has(`${SDK_COPY}/package.json`)) dependencies.addUnlisted(librariesFor(bundle.code));

  const bin = new Map(Object.entries(executablesOf(manifest)).filter(([, path]) => inner.has(path)));
  for (const [executable, launcher] of await otherLaunchers(provider, dependencies, inner)) {
    inner.set(`${BUILT}/${executable}.cjs`, launcher);
    bin.set(executable, `${BUILT}/${executable}.cjs`);
  }
  bin.set(executableName(name), posix.basename(LAUNCHER));

  const files: Files = new Map(documents(folder));
  addUnder(files, PROVIDER_FOLDER, inner);
  for (const { npmName, isPublic, files: own } of enclosed) {
    addUnder(files, posix.join(isPublic ? "" : PROVIDER_FOLDER, "node_modules", npmName), own);
  }
  return {
    files,
    usage: usageFor(runtime, files),
    manifest: {
      ...authorFields(manifest),
      ...dependencyFields(manifest, dependencies, enclosed, runtime),
      bin: Object.fromEntries([...bin].map(([command, path]) => [command, `${PROVIDER_FOLDER}/${path}`])),
    },
  };
}
