// A type as Go sees it: one leaf inside lists and maps.
import type { InlineObject, PrimitiveName, ProviderFunction, Type } from "@purlin/schema";
import type { NamedTarget } from "../../analysis/type-uses.js";

export type Builtin = PrimitiveName | "any" | "asset" | "archive";
export type Container = "Array" | "Map";

export interface Shape {
  readonly leaf: Builtin | NamedTarget;
  /** The innermost first, as in the name `StringArrayMap`. */
  readonly containers: readonly Container[];
}

/** The runtime declares containers of its own types down to this depth. */
const DEEPEST_BUILTIN = 3;

/** Of this package, or of one whose schema was given. */
function targetOf(type: Type): NamedTarget | undefined {
  if (type.kind === "object" || type.kind === "enum" || type.kind === "resource") return type.target;
  const member = type.kind === "foreign" ? type.target.definition?.member : undefined;
  return member?.kind === "function" ? undefined : member;
}

/** The member that a type names, unless that is written by hand. */
export function namedOf(type: Type): NamedTarget | undefined {
  const target = targetOf(type);
  return target?.isOverlay ? undefined : target;
}

/** Go has no unions. One that has an enum is that enum's primitive type. */
function builtinOf(type: Type): Builtin {
  switch (type.kind) {
    case "union":
      return type.members.map(targetOf).find((target) => target?.kind === "enum")?.primitive ?? "any";
    case "enum":
      return type.target.primitive;
    case "foreign":
    case "dangling":
      return type.primitive ?? "any";
    case "object":
    case "resource":
    case "array":
    case "map":
      return "any";
    default:
      return type.kind;
  }
}

/** `untyped` has the leaves whose own package lacks the forms that they need here. */
export function shapeOf(type: Type, untyped: ReadonlySet<Type>): Shape {
  const containers: Container[] = [];
  let inner = type;
  for (; inner.kind === "array" || inner.kind === "map"; inner = inner.element) {
    containers.unshift(inner.kind === "array" ? "Array" : "Map");
  }
  const leaf = (untyped.has(inner) ? undefined : namedOf(inner)) ?? builtinOf(inner);
  const isTooDeep = typeof leaf === "string" && containers.length > DEEPEST_BUILTIN;
  return isTooDeep ? { leaf: "any", containers: containers.slice(-DEEPEST_BUILTIN) } : { leaf, containers };
}

/** The fields that a function's `Result` struct has, also where the schema names a type. */
export function resultObjectOf({ result }: ProviderFunction): InlineObject | undefined {
  if (result?.kind !== "value") return result?.object;
  const target = namedOf(result.type);
  return target?.kind === "object" ? target : undefined;
}
