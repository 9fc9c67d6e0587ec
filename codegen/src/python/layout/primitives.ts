// The types that Python sees as one of its primitives.
import type { PrimitiveName, Type } from "@purlin/schema";

export const BUILTINS: Readonly<Record<PrimitiveName, string>> = {
  string: "str",
  integer: "int",
  number: "float",
  boolean: "bool",
};

function enumPrimitive(type: Type): PrimitiveName | undefined {
  if (type.kind === "enum") return type.target.primitive;
  const member = type.kind === "foreign" ? type.target.definition?.member : undefined;
  return member?.kind === "enum" ? member.primitive : undefined;
}

/** What a primitive, an enum, or a reference with a `type` beside it is on the wire. */
export function primitiveOf(type: Type): PrimitiveName | undefined {
  if (Object.hasOwn(BUILTINS, type.kind)) return type.kind as PrimitiveName;
  const isUnknown = type.kind === "dangling" || (type.kind === "foreign" && !type.target.definition);
  return isUnknown ? type.primitive : enumPrimitive(type);
}

/** As in published packages, a union that comes back is its enum's primitive, or else the `type` beside it. */
export function unionOutput({ members, fallback }: Type & { kind: "union" }): PrimitiveName | undefined {
  return members.map(enumPrimitive).find(Boolean) ?? fallback;
}

/** Config is read as text unless it is a number or a boolean. */
export function settingType({ kind }: Type): string {
  return kind === "integer" || kind === "number" || kind === "boolean" ? BUILTINS[kind] : "str";
}
