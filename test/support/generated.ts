// Generates SDKs in this process, then compiles them or runs them under a real SDK's mocks.
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { NodeOptions } from "@purlin/codegen";
import { allResources, bindSpec, type PackageModel } from "@purlin/schema";
import { nodejs } from "../../codegen/src/nodejs/index.js";
import { linkPackage, repoRoot, scratch, writeFiles } from "./files.js";
import { run } from "./process.js";
import { cleanEnv, publishedSdk } from "./project.js";

export { nodejs };

/** For each resource, the names that lead to its class from the package's root. */
export function resourcePaths(model: PackageModel) {
  const names = nodejs.names(model);
  return allResources(model).map((resource) => [resource, names.pathOf(resource)!] as const);
}

export const SECRET = (value: unknown) => ({
  "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270",
  value,
});

const tscOf = (from: string) => join(dirname(createRequire(from).resolve("typescript/package.json")), "bin/tsc");
export const COMPILERS = { native: tscOf(join(repoRoot, "package.json")), 5.9: tscOf(__filename) };

/** A folder in which both SDKs are installed. */
export function sdkProject(): string {
  const dir = scratch();
  linkPackage(dir, "purlin", repoRoot);
  linkPackage(dir, "@pulumi/pulumi", publishedSdk);
  linkPackage(dir, "@types/node", join(repoRoot, "node_modules/@types/node"));
  return dir;
}

/** Generates a package straight into `node_modules/NAME`. */
export function install(dir: string, name: string, model: PackageModel, options: NodeOptions = {}) {
  const files = nodejs.generate(model, options);
  writeFiles(join(dir, "node_modules", name), Object.fromEntries(files));
  return files;
}

/** The compiler's output, which is empty when all is well. Declarations are checked too. */
export async function compile(dir: string, files: string[], options = {}, compiler = COMPILERS.native) {
  const compilerOptions = {
    strict: true,
    noEmit: true,
    target: "es2022",
    module: "nodenext",
    types: ["node"],
    ...options,
  };
  writeFiles(dir, { "tsconfig.json": JSON.stringify({ compilerOptions, files }) });
  return (await run([process.execPath, compiler, "-p", "."], { cwd: dir, env: cleanEnv() })).output;
}

export const settled = (output) => new Promise<any>((resolve) => output.apply(resolve));

/** Loads what `dir` has installed, under mocks that record what a provider would get. */
export async function underMocks(dir: string, runtime: string, answer = (_call): object => ({ result: "answer" })) {
  const load = createRequire(join(dir, "index.js"));
  const pulumi = load(runtime);
  const received = new Map<string, any>();
  await pulumi.runtime.setMocks({
    newResource: (args) => received.set(args.name, args) && { id: `${args.name}-id`, state: {} },
    call: (args) => received.set(args.token, args) && answer(args),
  });
  let serial = 0;
  async function register(create: (name: string, opts: object) => any) {
    const name = `r${serial++}`;
    let options;
    const resource = create(name, { transformations: [(args) => void (options = args.opts)] });
    await settled(resource.urn);
    return { ...received.get(name), options, resource };
  }
  const sent = async (Class, args?: object) => (await register((name, opts) => new Class(name, args, opts))).inputs;
  return { load, pulumi, received, register, sent };
}

export async function mockedSdk(spec: object, runtime, answer?: (call) => object) {
  const dir = sdkProject();
  const files = install(dir, "sdk", bindSpec({ name: "shop", version: "1.2.3", ...spec }), { runtime });
  const mocks = await underMocks(dir, runtime, answer);
  return { ...mocks, dir, files, sdk: mocks.load("sdk") };
}
