// A schema's types as annotations.
import type { Constant, Property, Type } from "@purlin/schema";
import type { Form } from "../../analysis/type-uses.js";
import { BUILTINS, primitiveOf, unionOutput } from "../layout/primitives.js";
import { referenceTo, type Reference } from "../layout/references.js";
import { scalar } from "../syntax.js";
import type { StubFile } from "./file.js";

export interface Usage {
  readonly form: Form;
  /** How an object may be written. */
  readonly objects: "class" | "dict" | "either";
}

export const OUTPUT: Usage = { form: "output", objects: "class" };

function objectText(file: StubFile, reference: Reference, { objects }: Usage): string {
  if (objects === "class") return file.classOf(reference, reference.name);
  // A published package of an older generator has no TypedDicts.
  const dictName = reference.package === undefined ? reference.dictName : undefined;
  if (dictName && objects === "dict") return file.classOf(reference, dictName);
  const asDict = dictName ? file.classOf(reference, dictName) : mappingText(file, file.typing("Any"));
  return `${file.classOf(reference, reference.name)} | ${asDict}`;
}

function mappingText(file: StubFile, item: string): string {
  return `${file.use("collections.abc", "Mapping")}[${file.builtin("str")}, ${item}]`;
}

function namedText(file: StubFile, type: Type, usage: Usage): string {
  const primitive = primitiveOf(type);
  const reference = primitive === "boolean" ? undefined : referenceTo(file.layout, type, usage.form);
  if (!reference) return primitive ? file.builtin(BUILTINS[primitive]) : file.typing("Any");
  return reference.kind === "object" ? objectText(file, reference, usage) : file.classOf(reference, reference.name);
}

function unionText(
  file: StubFile,
  type: Type & { kind: "union" },
  usage: Usage,
  constant: Constant | undefined,
): string {
  if (usage.form === "output") {
    const primitive = unionOutput(type);
    return primitive ? file.builtin(BUILTINS[primitive]) : file.typing("Any");
  }
  // An Input around the union serves its members too.
  const memberText = type.plain ? typeText : bareText;
  return [...new Set(type.members.map((member) => memberText(file, member, usage, constant)))].join(" | ");
}

function bareText(file: StubFile, type: Type, usage: Usage, constant?: Constant): string {
  switch (type.kind) {
    case "string":
    case "integer":
    case "boolean": {
      const isFixed = type.kind === "integer" ? Number.isSafeInteger(constant) : typeof constant === type.kind;
      return isFixed ? `${file.typing("Literal")}[${scalar(constant)}]` : file.builtin(BUILTINS[type.kind]);
    }
    case "number":
      return file.builtin("float");
    case "archive":
      return file.pulumi("Archive");
    case "asset":
      return `${file.pulumi("Asset")} | ${file.pulumi("Archive")}`;
    case "array":
      return `${file.use("collections.abc", "Sequence")}[${typeText(file, type.element, usage)}]`;
    case "map":
      return mappingText(file, typeText(file, type.element, usage));
    case "union":
      return unionText(file, type, usage, constant);
    default:
      return namedText(file, type, usage);
  }
}

function orNone(text: string, isOptional: boolean): string {
  return isOptional ? `${text} | None` : text;
}

export function typeText(file: StubFile, type: Type, usage: Usage, constant?: Constant, isOptional = false): string {
  const bare = bareText(file, type, usage, constant);
  const isInput = usage.form === "args" && !type.plain && type.kind !== "any";
  return isInput ? `${file.pulumi("Input")}[${orNone(bare, isOptional)}]` : orNone(bare, isOptional);
}

export function propertyText(
  file: StubFile,
  property: Property,
  usage: Usage,
  isOptional = !property.required,
): string {
  return typeText(file, property.type, usage, property.constant, isOptional);
}

/** A result that is no object comes back as it is on the wire. */
export function rawText(file: StubFile, type: Type): string {
  if (type.kind === "array") return `${file.builtin("list")}[${rawText(file, type.element)}]`;
  if (type.kind === "map") return `${file.builtin("dict")}[${file.builtin("str")}, ${rawText(file, type.element)}]`;
  const primitive = primitiveOf(type);
  if (primitive) return file.builtin(BUILTINS[primitive]);
  const isObject = referenceTo(file.layout, type, "output")?.kind === "object";
  return isObject || type.kind === "union" ? file.typing("Any") : bareText(file, type, OUTPUT);
}
