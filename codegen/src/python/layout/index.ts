// Every name and path of a package is settled here, before any text is written.
import type { EnumType, ObjectType, PackageModel, Resource } from "@purlin/schema";
import { wholeOf } from "../../analysis/selection.js";
import type { Form } from "../../analysis/type-uses.js";
import { identifier } from "../identifiers.js";
import { optionsOf, type PythonOptions } from "../options.js";
import { layOutModule, type Home, type ModuleLayout, type ObjectClass } from "./members.js";
import { buildModules } from "./modules.js";
import { namingFacts, objectUses } from "./object-uses.js";

export interface PackageLayout {
  readonly model: PackageModel;
  readonly options: PythonOptions;
  readonly importName: string;
  readonly modules: readonly ModuleLayout[];
  readonly homes: ReadonlyMap<Resource | EnumType, Home>;
  readonly classes: Readonly<Record<Form, ReadonlyMap<ObjectType, ObjectClass>>>;
}

export function defaultPackageName(name: string, namespace?: string): string {
  return `${namespace || "pulumi"}_${name}`.replace(/[^A-Za-z\d_]/g, "_");
}

/** The name that the package is installed by. */
export function distributionName(model: PackageModel): string {
  return optionsOf(model).packageName || defaultPackageName(model.name, model.spec.namespace);
}

export function importName(model: PackageModel): string {
  return identifier(distributionName(model));
}

function layOut(model: PackageModel): PackageLayout {
  const options = optionsOf(model);
  const uses = objectUses(model);
  // A selection has the names of the whole package.
  const wholeUses = wholeOf(model) === model ? uses : objectUses(wholeOf(model));
  const context = { model, options, uses, ...namingFacts(wholeUses, options) };
  const isUsed = (object: ObjectType): boolean =>
    uses.args.has(object) || uses.plain.has(object) || uses.output.has(object);
  const objects = model.objects.filter((object) => !object.isOverlay && isUsed(object));
  const modules = buildModules(model, options, objects).map((module) => layOutModule(module, context));
  const homes = new Map<Resource | EnumType, Home>();
  const classes: Record<Form, Map<ObjectType, ObjectClass>> = { args: new Map(), plain: new Map(), output: new Map() };
  for (const { resources, enums, inputs, outputs } of modules) {
    for (const layout of resources) homes.set(layout.resource, layout);
    for (const layout of enums) homes.set(layout.enum, layout);
    for (const layout of [...inputs, ...outputs]) classes[layout.form].set(layout.object, layout);
  }
  if (options.compatibility) classes.args = classes.plain = new Map([...classes.plain, ...classes.args]);
  return { model, options, importName: importName(model), modules, homes, classes };
}

const layouts = new WeakMap<PackageModel, PackageLayout>();

/** A package that others refer to is asked for its names many times. */
export function layOutPackage(model: PackageModel): PackageLayout {
  if (!layouts.has(model)) layouts.set(model, layOut(model));
  return layouts.get(model)!;
}
