import type { GeneratedFiles } from "../target.js";
import { configCode, liveConfigFiles } from "./code/config.js";
import { functionCode } from "./code/function.js";
import { resourceCode } from "./code/resource.js";
import { Shapes } from "./code/shapes.js";
import { addUtilities, type Release } from "./code/utilities.js";
import { declareConfig } from "./declarations/config.js";
import { DeclarationFile } from "./declarations/file.js";
import { declareFunction } from "./declarations/function.js";
import { finishWithTypes } from "./declarations/named-types.js";
import { declareResource } from "./declarations/resource.js";
import { addIndexes } from "./indexes.js";
import type { PackageLayout } from "./layout/index.js";

/** The JavaScript and declarations of an SDK. */
export function sdkFiles(layout: PackageLayout, release: Release): GeneratedFiles {
  const shapes = new Shapes(layout.model);
  const files: GeneratedFiles = new Map();
  addIndexes(files, layout);
  const add = (path: string, code: string, declarations: string): void => {
    files.set(`${path}.js`, code).set(`${path}.d.ts`, declarations);
  };
  for (const { resources, functions, config } of layout.modules) {
    for (const member of resources) {
      add(member.path, resourceCode(layout, shapes, member), declareResource(layout, member));
    }
    for (const member of functions) add(member.path, functionCode(shapes, member), declareFunction(layout, member));
    if (config) add(config.path, configCode(config, shapes), declareConfig(layout, config));
    for (const [path, code] of config && release.hasManifest ? liveConfigFiles(config, shapes) : [])
      files.set(path, code);
  }
  for (const { path } of layout.types.shared) {
    files.set(`${path}.d.ts`, finishWithTypes(new DeclarationFile(layout, path)));
  }
  addUtilities(files, layout, shapes, release);
  return files;
}
