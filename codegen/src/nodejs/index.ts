// The Node.js target: JavaScript with its declarations, as an npm package that needs no build step.
import type { PackageModel } from "@purlin/schema";
import { checkVersion, versionOf } from "../analysis/version.js";
import type { GeneratedFiles, Target } from "../target.js";
import { layOutPackage } from "./layout/index.js";
import { manifestFiles } from "./manifests.js";
import type { NodeOptions } from "./options.js";
import { programCode } from "./program/program-code.js";
import { publicNames } from "./public-names.js";
import { sdkFiles } from "./sdk.js";

function generate(model: PackageModel, options: NodeOptions = {}): GeneratedFiles {
  checkVersion(model, options);
  const layout = layOutPackage(model, options.runtime ?? "purlin");
  const version = versionOf(model, options);
  const code = sdkFiles(layout, { version, hasManifest: !options.embedded });
  return options.embedded ? code : new Map([...code, ...manifestFiles(layout, version)]);
}

export const nodejs: Target<NodeOptions> = {
  check: checkVersion,
  names: publicNames,
  generate,
  program: programCode,
};
