// Go's tools, and modules on Pulumi's runtime for them to read.
import { readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import type { PackageModel } from "@purlin/schema";
import { findExecutable } from "@purlin/support/processes";
import { go } from "../../codegen/src/go/index.js";
import { scratch, writeFiles } from "./files.js";
import { cached, condaPrefix } from "./peers.js";
import { must } from "./process.js";
import { cleanEnv } from "./project.js";

export { go };

/** Every test has this one, since compiling it takes minutes. */
export const GO_RUNTIME = "github.com/pulumi/pulumi/sdk/v3 v3.256.0";

/** A PATH with Go on it, from conda-forge if the machine has none. */
export async function pathWithGo(): Promise<string> {
  const tool = findExecutable("go", process.env) ?? join(await condaPrefix("go-nocgo"), "bin/go");
  return [dirname(tool), process.env.PATH].join(delimiter);
}

export async function runGo(cwd: string, command: string[], env: NodeJS.ProcessEnv = {}): Promise<string> {
  return (await must(command, { cwd, env: { ...cleanEnv(), PATH: await pathWithGo(), ...env } })).stdout;
}

export function goSource(name: string): string {
  return readFileSync(join(__dirname, "go", name, "main.go"), "utf8");
}

/** The go.mod and go.sum of a module named `scratch` that requires the runtime. */
export async function goModuleFiles(): Promise<Record<string, string>> {
  const folder = await cached(["go-runtime", GO_RUNTIME], async (dir) => {
    const imports = ["config", "internals"].map(
      (name) => `import _ "github.com/pulumi/pulumi/sdk/v3/go/pulumi/${name}"\n`,
    );
    const files = {
      "go.mod": `module scratch\n\ngo 1.25.11\n\nrequire ${GO_RUNTIME}\n`,
      "main.go": `package main\n${imports.join("")}`,
    };
    writeFiles(dir, files);
    await runGo(dir, ["go", "mod", "tidy"]);
  });
  return Object.fromEntries(["go.mod", "go.sum"].map((name) => [name, readFileSync(join(folder, name), "utf8")]));
}

export async function goModule(files: Record<string, string> = {}): Promise<string> {
  const dir = scratch();
  writeFiles(dir, { ...(await goModuleFiles()), ...files });
  return dir;
}

/** The model, such that its files belong in the folder `name` of the module `scratch`. */
export function inScratchModule<Spec extends { language?: Record<string, unknown> }>(spec: Spec, name: string): Spec {
  const options = {
    ...(spec.language?.go as object),
    importBasePath: `scratch/${name}`,
    modulePath: "",
    rootPackageName: "",
  };
  return { ...spec, language: { ...spec.language, go: options } };
}

export function writeGoPackage(dir: string, model: PackageModel): void {
  const files = [...go.generate(model)].filter(([path]) => path !== "go.mod");
  writeFiles(dir, Object.fromEntries(files));
}

/** One of the programs in `go/`, which need only the standard library. */
async function goTool(name: string): Promise<string> {
  const source = goSource(name);
  const folder = await cached([`go-${name}`, source, await runGo(scratch(), ["go", "version"])], async (dir) => {
    writeFiles(dir, { "main.go": source });
    await runGo(dir, ["go", "build", "-o", name, "main.go"]);
  });
  return join(folder, name);
}

/** Type errors, and files that gofmt would change. */
export async function goProblems(dir: string): Promise<string[]> {
  const lines = (await runGo(dir, [await goTool("typecheck"), ".", "scratch"])).trimEnd().split("\n");
  if (!/^[1-9]\d* packages$/.test(lines.pop()!)) throw new Error(`${dir} has no Go package.`);
  return lines;
}

/** Every exported name below the folder, with its type. */
export async function goApi(dir: string): Promise<string[]> {
  return (await runGo(dir, [await goTool("api"), dir])).trimEnd().split("\n").sort();
}

/** What the module's function `program` sends under mocks. */
export async function sentByGo(dir: string, env: NodeJS.ProcessEnv = {}): Promise<any[]> {
  writeFiles(dir, { "recorder.go": goSource("recorder") });
  const printed = await runGo(dir, ["go", "run", "-mod=mod", "."], env);
  return printed
    .trimEnd()
    .split("\n")
    .sort()
    .map((line) => JSON.parse(line));
}
