// The Python target: tables over a small runtime, with stubs for type checkers, on Pulumi's own SDK.
import type { PackageModel } from "@purlin/schema";
import { checkVersion, versionOf } from "../analysis/version.js";
import type { GeneratedFiles, GenerateOptions, Target } from "../target.js";
import { distributionOf, type Distribution } from "./distribution.js";
import { layOutPackage } from "./layout/index.js";
import { manifestFiles } from "./manifests.js";
import { checkOptions } from "./options.js";
import { programCode } from "./program/program-code.js";
import { importLine, publicNames } from "./public-names.js";
import { sdkFiles } from "./sdk.js";
import { surfaceOf } from "./surface.js";

function check(model: PackageModel, options: GenerateOptions = {}): void {
  checkOptions(model);
  checkVersion(model, options);
}

function generate(model: PackageModel, options: GenerateOptions = {}): GeneratedFiles {
  check(model, options);
  const version = versionOf(model, options);
  return new Map([...sdkFiles(layOutPackage(model), version), ...manifestFiles(model, version)]);
}

export interface PythonTarget extends Target {
  distributionOf(model: PackageModel, version: string | undefined): Distribution;
  importLine(model: PackageModel): string;
}

export const python: PythonTarget = {
  check,
  names: publicNames,
  generate,
  program: programCode,
  surface: surfaceOf,
  distributionOf,
  importLine,
};
