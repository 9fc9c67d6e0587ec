// Structs of properties, and the methods by which an Output gives each field.
import { leavesOf, type Property } from "@purlin/schema";
import { factsOf, type PropertyRole } from "../../analysis/facts.js";
import { codeSpan } from "../../text/prose.js";
import { docComment } from "../comments.js";
import type { Row } from "../file.js";
import { structTag } from "../identifiers.js";
import { accessorNames, conversionsTo, type Field } from "../layout/fields.js";
import { writeElementType } from "./carriers.js";
import { needsPointer, type TypeSpeller } from "./type-speller.js";

/** Most properties are written four times. */
const comments = new WeakMap<Property, string>();

function untypedFact({ type }: Property): string {
  const leaf = leavesOf(type).find((each) => each.kind === "foreign" && !each.target.definition);
  return leaf?.kind === "foreign" ? `In the schema, it holds a ${codeSpan(leaf.target.token)}.` : "";
}

export function commentOn(property: Property, role: PropertyRole = "output"): string {
  const facts = factsOf(property, role);
  if (facts !== "") return docComment(property, `${facts} ${untypedFact(property)}`);
  return comments.get(property) ?? comments.set(property, docComment(property, untypedFact(property))).get(property)!;
}

function plainRow(types: TypeSpeller, { property, name, optional }: Field, comment: string): Row {
  return {
    comment,
    cells: [name, types.plain(types.layout.shapeOf(property.type), optional), structTag(property.name)],
  };
}

export function writePlainStruct(types: TypeSpeller, name: string, fields: readonly Field[], comment = ""): void {
  const rows = fields.map((field) => plainRow(types, field, commentOn(field.property)));
  types.file.struct(name, rows, comment);
}

/** The private struct that tells the runtime the wire names and types of an `Args` struct. */
export function writeWireStruct(types: TypeSpeller, name: string, fields: readonly Field[]): void {
  const rows = fields.map((field) => plainRow(types, field, ""));
  types.file.struct(name, rows);
}

export interface ArgsStruct {
  readonly name: string;
  /** The plain struct that it resolves to. */
  readonly element: string;
  readonly fields: readonly Field[];
  readonly comment: string;
  readonly hasTags?: boolean;
}

export function writeArgsStruct(types: TypeSpeller, { name, element, fields, comment, hasTags }: ArgsStruct): void {
  const rows = fields.map(({ property, name: fieldName, optional }): Row => {
    const cells = [fieldName, types.args(property.type, optional)];
    return { comment: commentOn(property, "input"), cells: hasTags ? [...cells, structTag(property.name)] : cells };
  });
  types.file.struct(name, rows, comment);
  writeElementType(types.file, name, element);
}

/** For the Output of the plain struct `name`. `pointer` is the stem of its Ptr form. */
export function writeAccessors(types: TypeSpeller, name: string, fields: readonly Field[], pointer?: string): void {
  const accessors = accessorNames(fields, conversionsTo(name, pointer));
  fields.forEach(({ property, name: fieldName, optional }, index) => {
    const shape = types.layout.shapeOf(property.type);
    const output = types.output(shape, optional);
    const body = [
      `return o.ApplyT(func(v ${name}) ${types.plain(shape, optional)} {`,
      `\treturn v.${fieldName}`,
      `}).(${output})`,
    ];
    types.file.func(`(o ${name}Output) ${accessors[index]}() ${output}`, body, commentOn(property));
  });
}

export function writePointerAccessors(
  types: TypeSpeller,
  name: string,
  fields: readonly Field[],
  pointer: string,
): void {
  const accessors = accessorNames(fields, ["Elem", ...conversionsTo(pointer)], true);
  fields.forEach(({ property, name: fieldName, optional }, index) => {
    const shape = types.layout.shapeOf(property.type);
    const output = types.output(shape, true);
    const body = [
      `return o.ApplyT(func(v *${name}) ${types.plain(shape, true)} {`,
      "\tif v == nil {",
      "\t\treturn nil",
      "\t}",
      `\treturn ${!optional && needsPointer(shape) ? "&" : ""}v.${fieldName}`,
      `}).(${output})`,
    ];
    types.file.func(`(o ${pointer}Output) ${accessors[index]}() ${output}`, body, commentOn(property));
  });
}
