// The __init__.pyi of a package.
import type { PackageLayout } from "../layout/index.js";
import type { ModuleLayout } from "../layout/members.js";
import { within } from "../layout/modules.js";
import { settingType } from "../layout/primitives.js";
import { declareAttribute, namesOf } from "./classes.js";
import { importLine, relativeModule, StubFile } from "./file.js";

/** With more classes and functions than this below its root, a package takes mypy several seconds to read. */
const MOST_MEMBERS_READ_WHOLE = 600;

export const ALL_MODULES = "_all_modules";

export function isLarge({ modules }: PackageLayout): boolean {
  const counts = modules.slice(1).map(({ module }) => {
    return module.resources.length + module.functions.length + module.objects.length;
  });
  return counts.reduce((sum, count) => sum + count, 0) > MOST_MEMBERS_READ_WHOLE;
}

function exported(names: readonly string[]): string[] {
  return names.map((name) => `${name} as ${name}`);
}

/** mypy reads all that a package's __init__ imports, even for a program that imports one file below it. */
function declareModulesOnDemand(file: StubFile, children: readonly string[]): void {
  file.gap();
  file.line(`# mypy reads a module only where a program imports it. Importing ${ALL_MODULES} makes it read them all.`);
  file.line("MYPY = False");
  file.line("if not MYPY:");
  file.indented(() => file.line(importLine(".", exported(children)).replaceAll("\n", "\n    ")));
  // pyright skips this branch, and so still reports a name that the package lacks.
  file.line("elif False:");
  file.indented(() => file.declareFunction("__getattr__", [`name: ${file.builtin("str")}`], file.typing("Any")));
}

export function packageStub(
  layout: PackageLayout,
  { module, outputs, settings, exports }: ModuleLayout,
  isOnDemand: boolean,
): string {
  const children = namesOf([...module.children.values()]);
  const path = within(module.path, "__init__");
  const file = new StubFile(layout, path, [...children, ...namesOf(settings), ...[...exports.values()].flat()]);
  const modules = isOnDemand ? [] : [...children];
  if (outputs[0]) modules.push(outputs[0].file.split(".").at(-1)!);
  if (modules.length > 0) file.line(importLine(".", exported(modules)));
  for (const [from, names] of exports) file.line(importLine(relativeModule(path, from), exported(names)));
  if (isOnDemand && children.length > 0) declareModulesOnDemand(file, children);
  file.gap();
  for (const field of settings) {
    const type = file.builtin(settingType(field.property.type));
    declareAttribute(file, field, field.property.default === undefined ? `${type} | None` : type, "setting");
  }
  return file.text();
}

export function allModulesStub(layout: PackageLayout): string {
  const file = new StubFile(layout, ALL_MODULES, []);
  for (const { module } of layout.modules.slice(1)) file.line(`import ${layout.importName}.${module.path}`);
  return file.text();
}
