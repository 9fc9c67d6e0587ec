// Questions about TypeScript types that the compiler does not answer directly.
import { ts, type Node, type Symbol as TsSymbol, type Type } from "./compiler.js";

export function unionMembers(type: Type): Type[] {
  return type.isUnion() ? type.getUnionTypes() : [type];
}

export function isNothing(type: Type): boolean {
  return type.isUndefined() || type.isNull() || type.isVoid() || type.isNever();
}

/** A name that the compiler could not resolve. It passes for `any`. */
export function isUnresolved(type: Type): boolean {
  return type.isAny() && (type.compilerType as { intrinsicName?: string }).intrinsicName !== "any";
}

export function symbolName(type: Type): string | undefined {
  return type.getSymbol()?.getName();
}

/** The `T` of a `Promise<T>` or an `Output<T>`. */
export function wrappedType(type: Type): Type | undefined {
  const parts = type.isIntersection() ? type.getIntersectionTypes() : [type];
  const wrapper = parts.find((part) => ["Promise", "OutputInstance"].includes(symbolName(part) ?? ""));
  return wrapper?.getTypeArguments()[0];
}

export function awaited(type: Type): Type {
  const inner = unionMembers(type).map(wrappedType).find(Boolean);
  return inner ? awaited(inner) : type;
}

/** Branded and template types count as the primitive that they narrow. */
export function primitiveOf(type: Type): "string" | "number" | "boolean" | undefined {
  if (type.isIntersection()) return type.getIntersectionTypes().map(primitiveOf).find(Boolean);
  const flags = type.getFlags();
  if (flags & ts.TypeFlags.StringLike) return "string";
  if (flags & ts.TypeFlags.NumberLike) return "number";
  return flags & ts.TypeFlags.BooleanLike ? "boolean" : undefined;
}

export function literalOf(type: Type): string | number | undefined {
  const value = type.getLiteralValue();
  return typeof value === "string" || typeof value === "number" ? value : undefined;
}

/** The class of the SDK that a class extends, such as `ComponentResource`. */
export function extendsSdkClass(type: Type, name: string): boolean {
  const source = type.getSymbol()?.getDeclarations()[0]?.getSourceFile().getFilePath() ?? "";
  if (symbolName(type) === name && /\/(sdk-nodejs\/src|@pulumi\/pulumi)\//.test(source)) return true;
  return (type.getTargetType() ?? type).getBaseTypes().some((base) => extendsSdkClass(base, name));
}

export function isPublic(symbol: TsSymbol): boolean {
  const declaration = symbol.getDeclarations()[0];
  const modifiers = declaration ? declaration.getCombinedModifierFlags() : ts.ModifierFlags.None;
  // The compiler's names for `#private` fields and symbol keys start with two underscores too.
  return !(modifiers & ts.ModifierFlags.NonPublicAccessibilityModifier) && !/^(#|__)/.test(symbol.getName());
}

export function propertyType(type: Type, name: string, at: Node): Type | undefined {
  return type.getProperty(name)?.getTypeAtLocation(at).getNonNullableType();
}

export function parameterType(
  signature: { getParameters(): TsSymbol[] } | undefined,
  index: number,
  at: Node,
): Type | undefined {
  const type = signature?.getParameters()[index]?.getTypeAtLocation(at);
  return type?.isUnion() ? type.getNonNullableType() : type;
}

/** Where to point for a symbol: its declaration, unless that is in a library. */
export function ownDeclaration(symbol: TsSymbol | undefined, otherwise: Node): Node {
  return (
    symbol
      ?.getDeclarations()
      .find((node) => !node.getSourceFile().isInNodeModules() && !node.getSourceFile().isDeclarationFile()) ?? otherwise
  );
}
