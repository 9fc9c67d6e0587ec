// The files of one module, and the name of everything in them. Where names clash, resources and functions keep theirs.
import type { EnumType, ObjectType, PackageModel, Resource } from "@purlin/schema";
import { enumMemberNames, wordForShortName } from "../../analysis/enum-members.js";
import type { Form } from "../../analysis/type-uses.js";
import { NameScope } from "../../text/name-scope.js";
import { claimFileName } from "../../text/paths.js";
import { className, identifier, snakeCase } from "../identifiers.js";
import type { PythonOptions } from "../options.js";
import { functionName, layOutFunction, layOutResourceMembers } from "./callables.js";
import type { FunctionLayout, ResourceLayout } from "./callables.js";
import { fieldsNamed, fieldsOf, pythonNames, type Field } from "./fields.js";
import { within, type Module } from "./modules.js";
import type { NamingFacts, ObjectUses } from "./object-uses.js";

/** Where a class is. The file is dotted, from the package's root. */
export interface Home {
  readonly file: string;
  readonly name: string;
}

export interface ObjectClass extends Home {
  readonly object: ObjectType;
  readonly form: Form;
  readonly fields: readonly Field[];
  readonly dictName: string | undefined;
}

export interface EnumClass extends Home {
  readonly enum: EnumType;
  readonly memberNames: readonly string[];
}

export interface ModuleLayout {
  readonly module: Module;
  readonly resources: readonly ResourceLayout[];
  readonly functions: readonly FunctionLayout[];
  readonly inputs: readonly ObjectClass[];
  readonly outputs: readonly ObjectClass[];
  readonly enums: readonly EnumClass[];
  readonly settings: readonly Field[];
  /** The names that the package exports, by the dotted path of their file. */
  readonly exports: ReadonlyMap<string, readonly string[]>;
}

interface Context extends NamingFacts {
  readonly model: PackageModel;
  readonly options: PythonOptions;
  readonly uses: ObjectUses;
}

function upperCase(text: string): string {
  return identifier(snakeCase(text).toUpperCase());
}

function layOutEnum(type: EnumType, home: Home): EnumClass {
  const prefix = upperCase(home.name).replace(/^_+/, "VALUE_");
  const published = (text: string): string => {
    const name = upperCase(wordForShortName(text) ?? text);
    return (name.startsWith("_") ? prefix + name : name).replace(/_+/g, "_");
  };
  return { ...home, enum: type, memberNames: enumMemberNames(type, { published, spelled: upperCase }) };
}

/** With a `compatibility`, one class serves resources and functions alike. */
function inputForms(object: ObjectType, { options, uses }: Context): Form[] {
  const forms = (["args", "plain"] as const).filter((form) => uses[form].has(object));
  return options.compatibility ? forms.slice(0, 1) : forms;
}

function layOutInputs(module: Module, file: string, context: Context): ObjectClass[] {
  const { options } = context;
  return module.objects.flatMap((object) => {
    return inputForms(object, context).map((form) => {
      const wanted = className(object.name + (form === "args" || options.compatibility ? "Args" : ""));
      const name = module.exports.claim(wanted);
      const dictName = options.inputTypes === "classes" ? undefined : module.exports.claim(`${wanted}Dict`);
      return { file, name, dictName, object, form, fields: fieldsOf(object.properties) };
    });
  });
}

function layOutOutputs(objects: readonly ObjectType[], file: string, { options, inFunctions }: Context): ObjectClass[] {
  const scope = new NameScope(["_runtime", "_makers", "_members", "_settings"]);
  return objects.map((object) => {
    const suffix = options.compatibility && inFunctions.has(object) ? "Result" : "";
    const name = scope.claim(className(object.name + suffix));
    return { file, name, dictName: undefined, object, form: "output", fields: fieldsOf(object.properties) };
  });
}

function resourceFileName({ role, name }: Resource, { compatibility }: PythonOptions): string {
  if (role === "provider") return "provider";
  return compatibility === "kubernetes20" ? className(name) : snakeCase(className(name));
}

/** Two functions may return the same named object. The package exports the class of the first. */
function exportsOfFunction({ result, plainName, outputName }: FunctionLayout, exports: NameScope): string[] {
  const classes = result ? [result.name, result.awaitableName].filter((name) => !exports.has(name)) : [];
  for (const name of classes) exports.reserve(name);
  return [...classes, plainName, outputName].filter((name) => name !== undefined);
}

export function layOutModule(module: Module, context: Context): ModuleLayout {
  const { model, options, uses } = context;
  const { exports } = module;
  const fileFor = (wanted: string): string => within(module.path, claimFileName(module.files, wanted));
  const config = module.hasSettings ? model.config : [];
  const settings = fieldsNamed(config, pythonNames(config, exports));
  const outputObjects = module.objects.filter((object) => uses.output.has(object));
  const outputsFile = outputObjects.length > 0 ? fileFor(exports.claim("outputs")) : "";
  const [inputsFile, enumsFile] = [fileFor("_inputs"), fileFor("_enums")];

  const classNames = module.resources.map(({ role, name }) =>
    exports.claim(role === "provider" ? "Provider" : className(name)),
  );
  const resourceFiles = module.resources.map((resource) => fileFor(resourceFileName(resource, options)));
  const functions = module.functions.map((member) => layOutFunction(member, fileFor(functionName(member)), exports));
  const enums = module.enums.map((type) =>
    layOutEnum(type, { file: enumsFile, name: exports.claim(className(type.name)) }),
  );
  const inputs = layOutInputs(module, inputsFile, context);
  const inputNames = new Set(inputs.flatMap(({ name, dictName }) => (dictName ? [name, dictName] : name)));
  const resources = module.resources.map((resource, index): ResourceLayout => {
    const name = classNames[index]!;
    const isTaken = inputNames.has(`${name}Args`) || context.argsClasses.has(`${resource.module}:${name}`);
    const argsName = exports.claim(name + (isTaken ? "InitArgs" : "Args"));
    return { resource, file: resourceFiles[index]!, name, argsName, ...layOutResourceMembers(resource, options) };
  });

  const exported = new Map<string, string[]>();
  if (enums.length > 0)
    exported.set(
      enumsFile,
      enums.map(({ name }) => name),
    );
  if (inputs.length > 0) exported.set(inputsFile, [...inputNames]);
  for (const { file, name, argsName } of resources) exported.set(file, [name, argsName]);
  for (const member of functions) exported.set(member.file, exportsOfFunction(member, exports));
  const outputs = layOutOutputs(outputObjects, outputsFile, context);
  return { module, resources, functions, inputs, outputs, enums, settings, exports: exported };
}
