// The classes of inputs, outputs, results and enums.
import { hasDefault } from "../../analysis/defaults.js";
import type { PropertyRole } from "../../analysis/facts.js";
import type { Form } from "../../analysis/type-uses.js";
import type { ResultLayout } from "../layout/callables.js";
import { requiredFirst, type Field } from "../layout/fields.js";
import type { PackageLayout } from "../layout/index.js";
import type { EnumClass, ObjectClass } from "../layout/members.js";
import { BUILTINS } from "../layout/primitives.js";
import { scalar } from "../syntax.js";
import { docText, propertyDoc, StubFile } from "./file.js";
import { OUTPUT, propertyText, type Usage } from "./types.js";

const DICT_METHODS = new Set("clear copy fromkeys get items keys pop popitem setdefault update values".split(" "));

export function namesOf(...lists: (readonly { readonly name: string }[])[]): string[] {
  const names: string[] = [];
  for (const list of lists) for (const { name } of list) names.push(name);
  return names;
}

/** In place of `self`, pyright takes only a private name, which `__self__` is not. */
export function selfFor(fields: readonly Field[]): string {
  const isTaken = (name: string): boolean => fields.some(({ parameter }) => parameter === name);
  if (!isTaken("self")) return "self";
  let name = "_self";
  while (isTaken(name)) name += "_";
  return name;
}

export function keywordParameters(
  file: StubFile,
  fields: readonly Field[],
  usage: Usage,
  fillsDefaults: boolean,
): string[] {
  const parameters = requiredFirst(fields).map(({ name, property }) => {
    const isOptional = !property.required || (fillsDefaults && hasDefault(property));
    return `${name}: ${propertyText(file, property, usage, isOptional)}${isOptional ? " = None" : ""}`;
  });
  return [selfFor(fields), ...(fields.length > 0 ? ["*"] : []), ...parameters];
}

/** In the form that editors show beside each parameter. */
export function withParameterDocs(doc: string, fields: readonly Field[]): string {
  const lines: string[] = [];
  for (const { parameter, property } of fields) {
    const text = propertyDoc(property, "input");
    if (text !== "") lines.push(`:param ${parameter}: ${text.replace(/\n+/g, "\n    ")}`);
  }
  return [doc, lines.join("\n")].filter(Boolean).join("\n\n");
}

export function declareAttribute(file: StubFile, { name, property }: Field, type: string, role: PropertyRole): void {
  file.line(`${name}: ${type}`);
  file.doc({ description: propertyDoc(property, role) });
}

/** `Final` says what a property with no setter would, and costs a type checker far less. */
export function readOnly(file: StubFile, type: string): string {
  return `${file.typing("Final")}[${type}]`;
}

export function declareInputClass(
  file: StubFile,
  name: string,
  doc: string,
  fields: readonly Field[],
  form: Form,
): void {
  const usage: Usage = { form, objects: "class" };
  file.declareClass(name, doc, () => {
    // Programs write these through the constructor, so their docs are there.
    for (const field of fields) file.line(`${field.name}: ${propertyText(file, field.property, usage)}`);
    file.declareFunction(
      "__init__",
      keywordParameters(file, fields, usage, true),
      "None",
      withParameterDocs("", fields),
    );
  });
}

function declareDict(file: StubFile, { object, form, fields }: ObjectClass, name: string): void {
  file.declareClass(`${name}(${file.typing("TypedDict")})`, docText(object), () => {
    for (const field of fields) {
      const type = propertyText(file, field.property, { form, objects: "dict" });
      const entry = field.property.required ? type : `${file.use("typing_extensions", "NotRequired")}[${type}]`;
      declareAttribute(file, field, entry, "input");
    }
  });
}

function declareOutputClass(file: StubFile, { name, object, fields }: ObjectClass): void {
  const base = `${file.builtin("dict")}[${file.builtin("str")}, ${file.typing("Any")}]`;
  file.declareClass(`${name}(${base})`, docText(object), () => {
    for (const field of fields) {
      const type = readOnly(file, propertyText(file, field.property, OUTPUT));
      declareAttribute(file, field, DICT_METHODS.has(field.name) ? `${type}  # type: ignore` : type, "output");
    }
    file.declareFunction("__init__", keywordParameters(file, fields, OUTPUT, true), "None");
  });
}

export function declareResult(file: StubFile, { name, object, fields }: ResultLayout): void {
  file.declareClass(name, docText(object), () => {
    for (const field of fields) {
      declareAttribute(file, field, readOnly(file, propertyText(file, field.property, OUTPUT)), "output");
    }
    const parameters = fields.map((field) => `${field.name}: ${file.typing("Any")} = None`);
    file.declareFunction("__init__", [selfFor(fields), ...parameters], "None");
  });
}

/** The classes are all inputs or all outputs, of one file. */
export function objectsStub(layout: PackageLayout, classes: readonly ObjectClass[]): string {
  const declared = new Set<string>();
  for (const { name, dictName = name, fields } of classes) {
    declared.add(name).add(dictName);
    for (const field of fields) declared.add(field.name);
  }
  const file = new StubFile(layout, classes[0]!.file, declared);
  for (const objectClass of classes) {
    const { name, dictName, object, form, fields } = objectClass;
    if (form === "output") declareOutputClass(file, objectClass);
    else declareInputClass(file, name, docText(object), fields, form);
    if (dictName) declareDict(file, objectClass, dictName);
  }
  return file.text();
}

export function enumsStub(layout: PackageLayout, enums: readonly EnumClass[]): string {
  const file = new StubFile(
    layout,
    enums[0]!.file,
    enums.flatMap(({ name, memberNames }) => [name, ...memberNames]),
  );
  for (const { name, enum: type, memberNames } of enums) {
    const isConstants = type.primitive === "boolean";
    const heading = isConstants
      ? name
      : `${name}(${file.builtin(BUILTINS[type.primitive])}, ${file.use("enum", "Enum")})`;
    file.declareClass(heading, docText(type), () => {
      type.values.forEach((member, index) => {
        file.line(`${memberNames[index]}${isConstants ? `: ${file.typing("Final")}` : ""} = ${scalar(member.value)}`);
        file.doc({ description: docText(member) });
      });
    });
  }
  return file.text();
}
