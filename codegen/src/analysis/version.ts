import { withoutPrefix, type PackageModel, type ParameterizationSpec } from "@purlin/schema";
import { UserError } from "../error-codes.js";
import type { GenerateOptions } from "../target.js";

export function versionOf(model: PackageModel, { version }: GenerateOptions): string | undefined {
  return version ? withoutPrefix(version) : model.version;
}

/** Given when another provider's plugin serves the package, as a package of its own or as an extension. */
export function parameterizationOf({ spec }: PackageModel): ParameterizationSpec | undefined {
  return spec.parameterization ?? spec.extensionParameterization;
}

/** The engine registers a parameterized package by its version. */
export function checkVersion(model: PackageModel, options: GenerateOptions = {}): void {
  if (!parameterizationOf(model) || versionOf(model, options)) return;
  throw new UserError(`The parameterized package "${model.name}" has no version.`, {
    code: "codegen/no-version",
    fix: 'Pass --version, or put a "version" in the schema.',
  });
}
