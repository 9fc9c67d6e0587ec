import { withoutPrefix, type PackageModel } from "@purlin/schema";
import { configCode } from "./code/config.js";
import { functionCode } from "./code/function.js";
import { resourceCode } from "./code/resource.js";
import { Shapes } from "./code/shapes.js";
import { addUtilities } from "./code/utilities.js";
import { declareConfig } from "./declarations/config.js";
import { DeclarationFile } from "./declarations/file.js";
import { declareFunction } from "./declarations/function.js";
import { finishWithTypes } from "./declarations/named-types.js";
import { declareResource } from "./declarations/resource.js";
import { addIndexes } from "./indexes.js";
import { layOutPackage } from "./layout/index.js";
import type { GeneratedFiles, GenerateOptions } from "./options.js";

export function versionOf(model: PackageModel, { version }: GenerateOptions): string | undefined {
  return version ? withoutPrefix(version) : model.version;
}

/** The JavaScript and declarations of an SDK. They need no build step and never read the package.json. */
export function generateSdk(model: PackageModel, options: GenerateOptions = {}): GeneratedFiles {
  const layout = layOutPackage(model, options.runtime ?? "purlin");
  const shapes = new Shapes(model);
  const files: GeneratedFiles = new Map();
  const add = (path: string, code: string, declarations: string): void => {
    files.set(`${path}.js`, code).set(`${path}.d.ts`, declarations);
  };
  for (const { resources, functions, config } of layout.modules) {
    for (const member of resources)
      add(member.path, resourceCode(layout, shapes, member), declareResource(layout, member));
    for (const member of functions) add(member.path, functionCode(shapes, member), declareFunction(layout, member));
    if (config) add(config.path, configCode(config, shapes), declareConfig(layout, config));
  }
  for (const { path } of layout.types.shared.values()) {
    files.set(`${path}.d.ts`, finishWithTypes(new DeclarationFile(layout, path)));
  }
  addIndexes(files, layout);
  addUtilities(files, layout, shapes, versionOf(model, options));
  return files;
}
