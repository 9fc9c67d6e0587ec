// The Go target: a module on Pulumi's runtime for Go, with the names and import paths of Pulumi's generator.
import { posix } from "node:path";
import { allMethods, allResources, type PackageModel, type Property } from "@purlin/schema";
import { escapeControls } from "@purlin/support";
import { pluginManifest } from "../analysis/plugin.js";
import { wholeOf } from "../analysis/selection.js";
import { checkVersion, parameterizationOf, versionOf } from "../analysis/version.js";
import { UserError } from "../error-codes.js";
import type { GeneratedFiles, GenerateOptions, KeptFiles, Target } from "../target.js";
import { RUNTIME_MODULE } from "./file.js";
import { layoutOf } from "./layout/index.js";
import { checkOptions } from "./options.js";
import { programCode } from "./program/program-code.js";
import { publicNames } from "./public-names.js";
import { goFiles } from "./sdk.js";
import { surfaceOf } from "./surface.js";

export { asLocalModule } from "./module-paths.js";
export { isImportPath } from "./options.js";
export { goImportLine } from "./public-names.js";

/** The oldest runtime that has all that generated code calls. */
const RUNTIME_VERSION = "v3.256.0";

function goMod(module: string): string {
  const requirements = ["github.com/blang/semver v3.5.1+incompatible", `${RUNTIME_MODULE} ${RUNTIME_VERSION}`];
  return `module ${module}\n\ngo 1.25.11\n\nrequire (\n${requirements.map((line) => `\t${line}\n`).join("")})\n`;
}

function checkWireNames(model: PackageModel): void {
  const checkLists = (token: string, ...lists: (readonly Property[] | undefined)[]): void => {
    const bad = lists.flat().find((property) => property?.name.includes(",") || property?.name === "-");
    if (!bad) return;
    throw new UserError(escapeControls(`Go's runtime cannot send the property "${bad.name}" of ${token}.`), {
      code: "codegen/go-property-name",
      fix: 'Give it a name that has no comma and is not "-".',
    });
  };
  for (const { token, properties } of model.objects) checkLists(token, properties);
  for (const { token, inputs, outputs, state } of allResources(model))
    checkLists(token, inputs, outputs, state?.properties);
  for (const { token, inputs, result } of [...model.functions, ...allMethods(model)]) {
    checkLists(token, inputs?.properties, result?.kind === "inline" ? result.object.properties : undefined);
  }
}

function check(model: PackageModel, options?: GenerateOptions): void {
  checkVersion(model, options);
  checkOptions(model);
  checkWireNames(model);
}

function generatePacked(model: PackageModel, options: GenerateOptions = {}): KeptFiles {
  check(model, options);
  const [whole, version] = [wholeOf(model), versionOf(model, options)];
  const layout = layoutOf(version === whole.version ? whole : { ...whole, version });
  const pinned = layout.options.respectSchemaVersion === false && !parameterizationOf(model) ? undefined : version;
  const { module, importBase } = layout.packages.paths;
  const root = importBase.slice(module.length + 1);
  const manifest = pluginManifest(model, model.spec.meta?.supportPack ? version : pinned);
  const files: KeptFiles = new Map([
    ["go.mod", { content: goMod(module) }],
    [posix.join(root, "pulumi-plugin.json"), { content: manifest }],
  ]);
  for (const [path, text] of goFiles(model, layout, pinned)) files.set(posix.join(root, path), text);
  return files;
}

function generate(model: PackageModel, options?: GenerateOptions): GeneratedFiles {
  return new Map(Array.from(generatePacked(model, options), ([path, { content }]) => [path, content]));
}

export const go: Target = {
  check,
  names: publicNames,
  generate,
  generatePacked,
  program: programCode,
  surface: surfaceOf,
};
