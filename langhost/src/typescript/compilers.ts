// The copies of TypeScript that may compile or check a program. Those before version 7 are called classic.
import { join } from "node:path";
import { ancestors, packagePath } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { isFile } from "../files.js";
import { declaredDependencies, installedPackage, packageAt } from "../manifest.js";

export interface Compiler {
  /** What `require` takes to load a classic one. */
  readonly path: string;
  readonly version: string;
  readonly origin: "project" | "published-sdk" | "purlin";
}

const VENDORED_VERSION = "3.8.3";

export function isAtLeast({ version }: Compiler, major: number, minor: number = 0): boolean {
  const [ownMajor = 0, ownMinor = 0] = version.split(".").map(Number);
  return ownMajor > major || (ownMajor === major && ownMinor >= minor);
}

export const isNative = (compiler: Compiler): boolean => isAtLeast(compiler, 7);

function installedCompiler(folder: string, origin: Compiler["origin"]): Compiler | undefined {
  const found = installedPackage("typescript", folder);
  return found?.manifest.version ? { path: found.folder, version: found.manifest.version, origin } : undefined;
}

function damagedInstall(name: string): UserError {
  return new UserError(`The package \`${name}\` is missing from the install of Purlin.`, {
    code: "program/tool-missing",
    fix: "Install Purlin again, with its optional dependencies.",
  });
}

export function ourCompiler(): Compiler {
  const compiler = installedCompiler(packagePath(), "purlin");
  if (!compiler) throw damagedInstall("typescript");
  return compiler;
}

function asksForTypeScript(folder: string): boolean {
  const manifest = packageAt(folder)?.manifest;
  return manifest !== undefined && declaredDependencies(manifest).includes("typescript");
}

/** Under pnpm the published SDK can reach a compiler that the program cannot, and prefers it to its own. */
function publishedSdksCompiler(programDir: string): Compiler | undefined {
  const sdk = installedPackage("@pulumi/pulumi", programDir);
  if (sdk?.manifest.name !== "@pulumi/pulumi") return undefined;
  const beside = installedCompiler(sdk.folder, "project");
  if (beside && !isNative(beside)) return beside;
  const path = join(sdk.folder, "vendor", `typescript@${VENDORED_VERSION}`, "typescript.js");
  return isFile(path) ? { path, version: VENDORED_VERSION, origin: "published-sdk" } : undefined;
}

/** The one that Pulumi would use, else ours. A native one that the project has not asked for is ours, hoisted. */
export function compilerFor(programDir: string): Compiler {
  const installed = installedCompiler(programDir, "project");
  if (installed && (!isNative(installed) || ancestors(programDir).some(asksForTypeScript))) return installed;
  return publishedSdksCompiler(programDir) ?? ourCompiler();
}

/** The package's own launcher is a Node process that only starts this. */
export function nativeBinary({ path }: Compiler): string {
  const name = `@typescript/typescript-${process.platform}-${process.arch}`;
  const binaries = installedPackage(name, path);
  if (!binaries) throw damagedInstall(name);
  return join(binaries.folder, "lib", process.platform === "win32" ? "tsc.exe" : "tsc");
}
