// What Python programs spell of a package. A release that changes any of it breaks them.
import type { PackageMember, PackageModel } from "@purlin/schema";
import { Surface } from "../analysis/surface.js";
import type { FunctionLayout, ResourceLayout } from "./layout/callables.js";
import type { Field } from "./layout/fields.js";
import { layOutPackage } from "./layout/index.js";
import type { ObjectClass } from "./layout/members.js";

const FORM_TITLES = { args: "input class", plain: "argument class", output: "output class" };

function addFields(
  surface: Surface,
  member: PackageMember,
  keys: string[],
  noun: string,
  fields: readonly Field[],
): void {
  for (const { property, parameter } of fields) {
    surface.add(member, [...keys, property.name], `${noun} "${property.name}"`, parameter);
  }
}

function addResource(surface: Surface, { resource, file, name, argsName, ...members }: ResourceLayout): void {
  surface.add(resource, [], "name", `${file}.${name}`);
  surface.add(resource, [], "class of inputs", argsName);
  addFields(surface, resource, ["inputProperties"], "input", members.inputs);
  addFields(surface, resource, ["properties"], "output", members.outputs);
  if (members.getName) surface.add(resource, [], "method that reads by ID", members.getName);
  members.methods.forEach((method, index) => {
    const declared = resource.methods[index]!.name;
    const lifted = method.lifted ? `.${method.lifted.name}` : "";
    surface.add(resource, ["methods", declared], `method "${declared}"`, `${method.name}()${lifted}`);
  });
}

/**
 * The order of parameters is left out unless the schema sets it. It is alphabetical, so most new ones would count as
 * breaking, and programs pass them by name.
 */
function addFunction(
  surface: Surface,
  { function: member, file, plainName, outputName, inputs, result }: FunctionLayout,
): void {
  surface.add(member, [], "name", `${file}.${plainName ?? outputName}`);
  if (result) surface.add(member, ["outputs"], "class of the result", result.name);
  addFields(surface, member, ["inputs", "properties"], "argument", inputs);
  addFields(surface, member, ["outputs", "properties"], "result", result?.fields ?? []);
}

function addClass(surface: Surface, { object, form, file, name, dictName, fields }: ObjectClass): void {
  // With a `compatibility`, one class serves resources and functions alike.
  const title = FORM_TITLES[form === "plain" && name.endsWith("Args") ? "args" : form];
  surface.addForm(object, title, `${file}.${name}`);
  if (dictName) surface.addForm(object, `dictionary of the ${title}`, dictName);
  addFields(surface, object, ["properties"], "property", fields);
}

export function surfaceOf(model: PackageModel): Surface {
  const { importName, modules } = layOutPackage(model);
  const surface = new Surface();
  surface.addSetting("import name", importName);
  for (const object of model.objects) surface.add(object, [], "name", object.name);
  for (const { resources, functions, inputs, outputs, enums, settings } of modules) {
    for (const layout of resources) addResource(surface, layout);
    for (const layout of functions) addFunction(surface, layout);
    for (const layout of [...inputs, ...outputs]) addClass(surface, layout);
    for (const { property, name } of settings) surface.addSetting(`setting "${property.name}"`, name);
    for (const { enum: type, file, name, memberNames } of enums) {
      surface.add(type, [], "name", `${file}.${name}`);
      type.values.forEach(({ value }, index) => {
        surface.add(type, ["enum"], `member for ${JSON.stringify(value)}`, memberNames[index]!);
      });
    }
  }
  return surface;
}
