import type { GeneratedFiles } from "../target.js";
import type { PackageLayout } from "./layout/index.js";
import { within } from "./layout/modules.js";
import { RUNTIME_FILES } from "./runtime.built.js";
import { enumsStub, objectsStub } from "./stubs/classes.js";
import { functionStub } from "./stubs/function.js";
import { ALL_MODULES, allModulesStub, isLarge, packageStub } from "./stubs/package.js";
import { resourceStub } from "./stubs/resource.js";
import { HEADER } from "./syntax.js";
import { FieldRows } from "./tables/fields.js";
import { functionFile, resourceFile } from "./tables/members.js";
import { enumsFile, inputsFile, outputsFile, packageFile } from "./tables/modules.js";
import { releaseFile } from "./tables/release.js";

/** Each module is a table in a .py file, which is all that a program loads, and its types in a .pyi file. */
export function sdkFiles(layout: PackageLayout, version: string | undefined): GeneratedFiles {
  const root = layout.importName;
  const files: GeneratedFiles = new Map(RUNTIME_FILES.map(([path, text]) => [`${root}/${path}`, `${HEADER}\n${text}`]));
  files.set(`${root}/_release.py`, releaseFile(layout, version)).set(`${root}/py.typed`, "");
  const add = (module: string, table: string, stub: string): void => {
    const path = `${root}/${module.replaceAll(".", "/")}`;
    files.set(`${path}.py`, table).set(`${path}.pyi`, stub);
  };
  const rows = new FieldRows(layout);
  const isOnDemand = isLarge(layout);
  if (isOnDemand) add(ALL_MODULES, `${HEADER}\n`, allModulesStub(layout));
  for (const members of layout.modules) {
    const { module, resources, functions, inputs, outputs, enums } = members;
    add(within(module.path, "__init__"), packageFile(layout, members), packageStub(layout, members, isOnDemand));
    for (const member of resources)
      add(member.file, resourceFile(rows, member, layout.options), resourceStub(layout, member));
    for (const member of functions) add(member.file, functionFile(rows, member), functionStub(layout, member));
    // Published packages have this module too, with no public name in it.
    if (module.hasSettings && !module.files.has("vars")) files.set(`${root}/${module.path}/vars.py`, `${HEADER}\n`);
    if (inputs[0]) add(inputs[0].file, inputsFile(rows, inputs), objectsStub(layout, inputs));
    if (outputs[0]) add(outputs[0].file, outputsFile(rows, outputs), objectsStub(layout, outputs));
    if (enums[0]) add(enums[0].file, enumsFile(enums), enumsStub(layout, enums));
  }
  return files;
}
