// Uses a release's own tarballs as a new user would, before anyone else can.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Runtime } from "@purlin/codegen";
import { packageNameOf } from "@purlin/langhost";
import { bindSchema, diffPackages, readSchema, type PackageModel } from "@purlin/schema";
import { howToReportBugs, isUserError, packagePath, packageVersion, shortenLines } from "@purlin/support";
import { describeExit, runSupervised } from "@purlin/support/processes";
import { UserError } from "../error-codes.js";
import { compile, listErrors, sdkFolder } from "../packages/compiler.js";
import { linkPackage } from "../packages/link.js";
import { manifestText, type PackageManifest } from "../packages/package-manifest.js";
import { executableName } from "../packed/platforms.js";
import { ENGINE_PURLIN } from "../packed/plugin.js";
import { fetchPluginSchema } from "../plugins/schema.js";
import { forScope } from "./destination.js";
import { listChanges } from "./gate.js";
import type { NpmPackage } from "./npm-packages.js";
import type { Npm } from "./npm.js";

export interface Proof {
  readonly npm: Npm;
  readonly registry: string;
  readonly main: NpmPackage;
  readonly platforms: readonly NpmPackage[];
  readonly manifest: PackageManifest;
  readonly model: PackageModel;
  readonly runtime: Runtime;
  /** Where the author's own copy of the published SDK is looked for. */
  readonly authorFolder: string;
  readonly env: NodeJS.ProcessEnv;
}

const MOST_LINES_SHOWN = 20;
const NOTHING_MADE = "Nothing was published.";
/** Fits every range of the published SDK that a package would have. */
const ANY_PULUMI = "3.999.0";

function doesNotWork(problem: string, fix: string, cause?: unknown): UserError {
  return new UserError(problem, { code: "package/does-not-work", fix: `${NOTHING_MADE} ${fix}`, cause });
}

/** npm gets empty stand-ins for the SDKs, since it would change a real folder that it was linked to. */
function writeProject({ npm: { project }, main, platforms }: Proof): void {
  const dependencies = { [main.name]: `file:${main.file}` };
  for (const [name, version] of Object.entries({ purlin: packageVersion(), "@pulumi/pulumi": ANY_PULUMI })) {
    const folder = join(project, "stand-ins", name);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "package.json"), manifestText({ name, version }));
    dependencies[name] = `file:${folder}`;
  }
  const optionalDependencies = Object.fromEntries(platforms.map(({ name, file }) => [name, `file:${file}`]));
  writeFileSync(join(project, "package.json"), manifestText({ private: true, dependencies, optionalDependencies }));
}

async function install(proof: Proof): Promise<void> {
  const { npm, registry, main, runtime, authorFolder } = proof;
  writeProject(proof);
  const inScope = npm.with(forScope(main.name, registry));
  try {
    await inScope.with({ registry }).install();
  } catch (error) {
    // A private registry may hold only its own packages, and its users get the rest from their default one.
    if (!isUserError(error) || (await npm.settings()).registry === registry) throw error;
    await inScope.install();
  }
  linkPackage(npm.project, "@pulumi/pulumi", sdkFolder(runtime, authorFolder));
  if (runtime === "purlin") linkPackage(npm.project, "purlin", packagePath());
  else rmSync(join(npm.project, "node_modules/purlin"), { recursive: true, force: true });
}

async function compileImport({ npm: { project }, main, env }: Proof): Promise<void> {
  writeFileSync(join(project, "index.mts"), `export * as sdk from ${JSON.stringify(main.name)};\n`);
  const errors = await compile(project, ["index.mts"], { noEmit: true }, env);
  // An error in another package, as it is installed here, is no fault of this one.
  const isOwn = (file = "index.mts"): boolean => file === "index.mts" || file.startsWith(`node_modules/${main.name}/`);
  const own = errors.filter(({ file }) => isOwn(file) && !file?.includes(`${main.name}/node_modules/`));
  if (own.length === 0) return;
  throw new UserError(`The package's declarations do not compile.${listErrors(own)}`, {
    code: "package/type-error",
    fix: `${NOTHING_MADE} If the file is not from an overlay, this is a bug in Purlin. ${howToReportBugs()}`,
  });
}

async function loadModules({ npm: { project }, main, manifest, model, env }: Proof): Promise<void> {
  const modules = [...main.files.keys()].filter(
    (path) => path.endsWith(".js") && !/^(_provider|node_modules)\//.test(path),
  );
  const specifiers = [main.name, ...modules.map((path) => `${main.name}/${path}`)];
  const lines = specifiers.map((specifier) => `require(${JSON.stringify(specifier)});`);
  // A package passes over one that it refers to and cannot load, whose resources would then arrive as bare IDs.
  const referred = Object.values(model.language.nodejs.providerNameToModuleName ?? {});
  for (const name of referred.filter((other) => manifest.dependencies?.[packageNameOf(other)])) {
    lines.push(
      `require("node:module").createRequire(require.resolve(${JSON.stringify(main.name)}))(${JSON.stringify(name)});`,
    );
  }
  writeFileSync(join(project, "load.cjs"), [...lines, "process.exit();"].join("\n"));
  const result = await runSupervised(process.execPath, ["load.cjs"], { cwd: project, env });
  if (result.code === 0) return;
  const said = result.stderr.split("\n").filter((line) => !/^\s+at .*node:|^Node\.js v/.test(line));
  const problem = `The package cannot be loaded: Node ${describeExit(result)}.\n${shortenLines(said, MOST_LINES_SHOWN).join("\n").trim()}`;
  throw doesNotWork(problem, "Check its overlay, and that its dependencies are for the same --runtime.");
}

/** Starts it as the Pulumi CLI would. */
async function askPlugin({ npm: { project }, env }: Proof, executable: string): Promise<string> {
  const source = join(project, "node_modules/.bin", executable + (process.platform === "win32" ? ".cmd" : ""));
  try {
    return await fetchPluginSchema({ source, cwd: project, env });
  } catch (error) {
    if (!isUserError(error)) throw error;
    const fix =
      'Check that "dependencies" and "files" in package.json list all that it needs, ' +
      "and that each provider that it uses is published for the same --runtime.";
    throw doesNotWork(
      `The packed plugin ${executable} does not start. ${error.problem.replaceAll(source, executable)}`,
      fix,
      error,
    );
  }
}

async function compareSchema(proof: Proof, executable: string): Promise<void> {
  const { model } = proof;
  const document = await readSchema(await askPlugin(proof, executable), `the schema of ${executable}`);
  // What names and describes the npm package is not the plugin's to say.
  const { language, namespace } = model.spec;
  const value = { ...(document.value as object), language, namespace };
  const served = bindSchema({ ...document, value }, { references: model.references }).model;
  if (!served)
    throw doesNotWork("The packed plugin gives no valid schema.", "Make it answer GetSchema with the package's.");
  const differences = diffPackages(model, served).changes.filter(({ bump }) => bump !== "patch");
  if (differences.length === 0) return;
  const problem = `The packed plugin has another schema than the package. In the plugin's:${listChanges(differences)}`;
  throw doesNotWork(problem, "Build both from the same source.");
}

export async function prove(given: Proof): Promise<void> {
  // These would let the package find what its users do not have.
  const proof = { ...given, env: { ...given.env, NODE_PATH: undefined, [ENGINE_PURLIN]: undefined } };
  await install(proof);
  await compileImport(proof);
  await loadModules(proof);
  for (const executable of Object.keys(proof.manifest.bin ?? {})) {
    if (executable === executableName(proof.model.name)) await compareSchema(proof, executable);
    else if (executable.startsWith(executableName(""))) await askPlugin(proof, executable);
  }
}
