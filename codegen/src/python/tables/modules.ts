// The .py files that list many members: a package, its inputs, its outputs and its enums.
import type { PackageLayout } from "../layout/index.js";
import type { EnumClass, ModuleLayout, ObjectClass } from "../layout/members.js";
import { within } from "../layout/modules.js";
import { BUILTINS } from "../layout/primitives.js";
import { scalar } from "../syntax.js";
import { settingRow, type FieldRows } from "./fields.js";
import { definition, dictionary, spread, tableFile } from "./file.js";

type Entry = readonly [key: string, code: string];

export function inputsFile(rows: FieldRows, classes: readonly ObjectClass[]): string {
  const tables = classes.map(({ name, fields, form }): Entry => {
    return [
      name,
      spread(
        "[",
        fields.map((field) => rows.ofObjectInput(field, form)),
        "]",
      ),
    ];
  });
  const dicts = classes.flatMap(({ name, dictName }): Entry[] => (dictName ? [[dictName, scalar(name)]] : []));
  return tableFile(classes[0]!.file, [definition("define_inputs", dictionary(tables), dictionary(dicts))]);
}

export function outputsFile(rows: FieldRows, classes: readonly ObjectClass[]): string {
  const tables = classes.map(({ name, fields }): Entry => {
    return [
      name,
      spread(
        "[",
        fields.map((field) => rows.ofObjectOutput(field)),
        "]",
      ),
    ];
  });
  return tableFile(classes[0]!.file, [definition("define_outputs", dictionary(tables))]);
}

export function enumsFile(enums: readonly EnumClass[]): string {
  const tables = enums.map(({ name, enum: type, memberNames }): Entry => {
    const members = dictionary(type.values.map(({ value }, index) => [memberNames[index]!, scalar(value)]));
    return [name, `(${scalar(type.token)}, ${BUILTINS[type.primitive]}, ${members})`];
  });
  return tableFile(enums[0]!.file, [definition("define_enums", dictionary(tables))]);
}

function registration({ modules }: PackageLayout): string {
  const resources = modules.flatMap((module) => module.resources);
  const paths = resources.map(({ resource, file, name }): Entry => [resource.token, scalar(`.${file}.${name}`)]);
  return spread("_runtime.register_resources(", [dictionary(paths)], ")");
}

export function packageFile(layout: PackageLayout, { module, outputs, settings, exports }: ModuleLayout): string {
  const modules = [...module.children.values()].map(({ path }) => path);
  if (outputs[0]) modules.push(outputs[0].file);
  const files = [...modules.map((path) => [path, []] as const), ...exports].map(([path, names]): Entry => {
    const list = names.map(scalar);
    return [path.slice(path.lastIndexOf(".") + 1), names.length > 4 ? spread("[", list, "]") : `[${list.join(", ")}]`];
  });
  const statements = [definition("define_package", dictionary(files))];
  if (settings.length > 0) statements.push(definition("define_settings", spread("[", settings.map(settingRow), "]")));
  if (module.path === "") statements.push(registration(layout));
  return tableFile(within(module.path, "__init__"), statements);
}
