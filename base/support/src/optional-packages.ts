// Packages that few users need are optional peer dependencies, which a command names when it misses one.
import { createRequire } from "node:module";
import { join } from "node:path";
import { UserError } from "./error-codes.js";
import { errorCode } from "./errors.js";
import { packagePath, requirePackageFiles } from "./package.js";

/** The file that `require(name)` would load from `file`, if there is one. */
export function resolveFrom(file: string, name: string): string | undefined {
  try {
    return createRequire(file).resolve(name);
  } catch (error) {
    if (["MODULE_NOT_FOUND", "ERR_PACKAGE_PATH_NOT_EXPORTED"].includes(errorCode(error) ?? "")) return undefined;
    throw error;
  }
}

/** Looks beside Purlin and then from `folder`, so that a global install can use a project's packages. */
export function findOptionalPackage(name: string, folder: string): string | undefined {
  return resolveFrom(packagePath("package.json"), name) ?? resolveFrom(join(folder, "package.json"), name);
}

/** What `npm install` takes to bring a release that this Purlin works with, such as `ts-morph@28`. */
function installSpec(name: string): string {
  const { peerDependencies } = require(packagePath("package.json")) as { peerDependencies: Record<string, string> };
  const major = /\d+/.exec(peerDependencies[name] ?? "")?.[0];
  return major ? `${name}@${major}` : name;
}

/** Loads a tool of provider authors. `purpose` starts a sentence, such as "Reading a provider's types". */
export function loadOptionalPackage<Module>(name: string, purpose: string, folder: string): Module {
  const file = findOptionalPackage(name, folder);
  if (file) return createRequire(file)(file) as Module;
  requirePackageFiles(purpose, folder);
  throw new UserError(`${purpose} needs the package ${name}, which is not installed.`, {
    code: "package/missing-tool",
    fix: `Run \`npm install --save-dev ${installSpec(name)}\` in ${folder}.`,
  });
}
