// Statements that fill in constants and defaults.
import type { Constant, ObjectType, PrimitiveName, Property } from "@purlin/schema";
import { hasDefault } from "../../analysis/defaults.js";
import { scalarLiteral, stringLiteral } from "../identifiers.js";
import type { Field } from "../layout/fields.js";
import { Level } from "../layout/forms.js";
import type { Shape } from "../layout/shapes.js";
import { needsPointer, PRIMITIVE_TYPES, type TypeSpeller } from "./type-speller.js";

/** Somewhere that a value can be put. */
export interface Slot {
  readonly target: string;
  readonly shape: Shape;
  readonly optional: boolean;
  readonly isInput: boolean;
}

const PARSERS = { string: undefined, integer: "ParseEnvInt", number: "ParseEnvFloat", boolean: "ParseEnvBool" };

export function when(condition: string, body: readonly string[]): string[] {
  return body.length === 0 ? [] : [`if ${condition} {`, ...body.map((line) => `\t${line}`), "}"];
}

export function primitiveOf({ leaf, containers }: Shape): PrimitiveName | undefined {
  if (containers.length > 0) return undefined;
  if (typeof leaf !== "string") return leaf.kind === "enum" ? leaf.primitive : undefined;
  return leaf in PRIMITIVE_TYPES ? (leaf as PrimitiveName) : undefined;
}

function isAny({ leaf, containers }: Shape): boolean {
  return leaf === "any" && containers.length === 0;
}

/** Nothing for a value that the Go type cannot hold. */
function literalFor(value: Constant | undefined, shape: Shape): string | undefined {
  if (value === undefined) return undefined;
  const primitive = primitiveOf(shape);
  const isInt = Number.isInteger(value) && Math.abs(value as number) < 2 ** 63;
  if (primitive === "integer") return isInt ? String(BigInt(value)) : undefined;
  if (typeof value !== primitive && !isAny(shape)) return undefined;
  return typeof value === "number" ? String(value).replace(/^-?\d+$/, "$&.0") : scalarLiteral(value);
}

function assignment(types: TypeSpeller, { target, shape, optional, isInput }: Slot, primitive: string): string {
  let value = typeof shape.leaf === "string" ? primitive : `${types.member(shape.leaf)}(${primitive})`;
  if (isAny(shape)) value = isInput ? `${types.runtime("Any")}(${value})` : value;
  else if (isInput && typeof shape.leaf === "string") value = `${types.carrier(shape, "", optional)}(${value})`;
  else if (!isInput && optional) value = `${types.internal("Pointer")}(${value})`;
  return `${target} = ${value}`;
}

/** For a slot that is known to be empty. */
export function defaultStatements(types: TypeSpeller, slot: Slot, property: Property): string[] {
  const { shape, isInput, target } = slot;
  const literal = literalFor(property.default, shape);
  if (property.environment.length === 0) return literal === undefined ? [] : [assignment(types, slot, literal)];
  const lookUp = (parser: string | undefined): string => {
    const words = [
      literal ?? "nil",
      parser ? types.internal(parser) : "nil",
      ...property.environment.map(stringLiteral),
    ];
    return `${types.internal("GetEnvOrDefault")}(${words.join(", ")})`;
  };
  const primitive = primitiveOf(shape);
  const assigned = (): string[] => [assignment(types, slot, "value")];
  if (primitive)
    return when(`value, ok := ${lookUp(PARSERS[primitive])}.(${PRIMITIVE_TYPES[primitive]}); ok`, assigned());
  if (isAny(shape)) return when(`value := ${lookUp(undefined)}; value != nil`, assigned());
  if (shape.leaf !== "string" || shape.containers.join("") !== "Array") return [];
  if (!isInput && property.type.plain) return [];
  const [parser, type] = isInput
    ? ["ParseEnvStringArray", types.runtime("StringArray")]
    : ["ParseEnvStrings", "[]string"];
  return when(`value, ok := ${lookUp(parser)}.(${type}); ok`, [`${target} = value`]);
}

function slotOf(types: TypeSpeller, struct: string, { property, name, optional }: Field, inArgs: boolean): Slot {
  const shape = types.layout.shapeOf(property.type);
  return { target: `${struct}.${name}`, shape, optional, isInput: inArgs && !property.type.plain };
}

export function canBeNil({ shape, optional, isInput }: Omit<Slot, "target">): boolean {
  return isInput || optional || !needsPointer(shape);
}

function holderOf({ layout }: TypeSpeller, { leaf, containers }: Shape): ObjectType | undefined {
  const isObject = containers.length === 0 && typeof leaf !== "string" && leaf.kind === "object";
  return isObject && !layout.options.disableObjectDefaults && layout.hasDefaults(leaf) ? leaf : undefined;
}

function nestedInputDefaults(types: TypeSpeller, { target, shape, optional }: Slot, object: ObjectType): string[] {
  if (optional && types.lacksPointer(shape, Level.input)) return [];
  const [type, output] = [types.plain(shape, optional), types.output(shape, optional)];
  const stem = types.layout.ownerOf(object).names.ofForm(object, optional ? "Ptr" : "");
  return when(`${target} != nil`, [
    `${target} = ${target}.To${stem}Output().ApplyT(func(v ${type}) ${type} {`,
    `\treturn ${optional ? "" : "*"}v.Defaults()`,
    `}).(${output})`,
  ]);
}

/**
 * What is filled: a `plain` struct, the `Args` of an `object`, or those that a `call` sends. As in Pulumi, an Input
 * that holds an object is filled only by the call.
 */
type Filled = "plain" | "object" | "call";

export function fieldDefaults(types: TypeSpeller, struct: string, field: Field, filled: Filled): string[] {
  const slot = slotOf(types, struct, field, filled !== "plain");
  const { target, optional, isInput } = slot;
  const holder = holderOf(types, slot.shape);
  if (holder && isInput) return filled === "call" ? nestedInputDefaults(types, slot, holder) : [];
  if (holder) return [`${target} = ${optional ? "" : "*"}${target}.Defaults()`];
  const statements = hasDefault(field.property) ? defaultStatements(types, slot, field.property) : [];
  if (statements.length === 0) return [];
  return when(canBeNil(slot) ? `${target} == nil` : `${types.internal("IsZero")}(${target})`, statements);
}

export function constantStatements(types: TypeSpeller, field: Field): string[] {
  const slot = slotOf(types, "args", field, true);
  const literal = literalFor(field.property.constant, slot.shape);
  return literal === undefined ? [] : [assignment(types, slot, literal)];
}

export function needsDefaults(types: TypeSpeller, properties: readonly Property[]): boolean {
  if (types.layout.options.disableObjectDefaults) return false;
  return properties.some((property) => hasDefault(property) || holderOf(types, types.layout.shapeOf(property.type)));
}

export function writeDefaultsMethod(types: TypeSpeller, name: string, fields: readonly Field[], filled: Filled): void {
  const statements = fields.flatMap((field) => fieldDefaults(types, "filled", field, filled));
  const body = [...when("v == nil", ["return nil"]), "filled := *v", ...statements, "return &filled"];
  types.file.func(
    `(v *${name}) Defaults() *${name}`,
    body,
    "// Defaults returns a copy with the schema's defaults filled in.\n",
  );
}
