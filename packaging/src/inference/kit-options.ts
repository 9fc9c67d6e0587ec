// The facts that go under `language.purlin`, for the running provider and for `schema diff`.
import { kitOptionsOf, type KitOptions, type PropertySpec, type ResourceSpec } from "@purlin/schema";
import { Node, type Symbol as TsSymbol, type Type } from "./compiler.js";
import type { Docs } from "./docs.js";
import type { Member } from "./members.js";

export type Report = (problem: string, fix: string) => void;

export function namesInTag(text: string | undefined): string[] {
  return text?.split(/[\s,]+/) ?? [];
}

export function withOptions<Spec extends PropertySpec | ResourceSpec>(spec: Spec, options: KitOptions): Spec {
  return { ...spec, language: { ...spec.language, purlin: { ...kitOptionsOf(spec), ...options } } };
}

export function withKitOptions(property: PropertySpec, tags: Docs["tags"], report: Report): PropertySpec {
  const [renamedFrom, savedAs] = [namesInTag(tags.renamedFrom), namesInTag(tags.savedAs)];
  if (![...renamedFrom, ...savedAs].every((name) => /^[A-Za-z$][\w$.-]*$/.test(name))) {
    report("@renamedFrom and @savedAs must be followed by earlier names alone.", "Write it like @renamedFrom title.");
  }
  const unordered = tags.unordered !== undefined;
  if (unordered && property.type !== "array")
    report("@unordered is on a property that is not a list.", "Remove the tag.");
  const hasOptions = unordered || renamedFrom.length + savedAs.length > 0;
  return hasOptions ? withOptions(property, { renamedFrom, savedAs, unordered: unordered || undefined }) : property;
}

/** The declared type says that `update` is optional. The value's own type tells whether it is there. */
function valueTypeOf({ at, type }: Member): Type {
  const value = Node.isPropertyAssignment(at) ? at.getInitializer() : undefined;
  const symbol = Node.isShorthandPropertyAssignment(at) ? at.getValueSymbol() : value?.getSymbol();
  const declaration = (symbol?.getAliasedSymbol() ?? symbol)?.getValueDeclaration();
  const own = (Node.isVariableDeclaration(declaration) && declaration.getInitializer()?.getType()) || type;
  return own.getConstructSignatures()[0]?.getReturnType() ?? own;
}

/** The steps can be counted where they are written as a list, in place or in a variable. */
function countSteps(holder: TsSymbol | undefined): KitOptions["upgrades"] {
  const declaration = (holder?.getAliasedSymbol() ?? holder)?.getValueDeclaration();
  if (Node.isShorthandPropertyAssignment(declaration)) return countSteps(declaration.getValueSymbol());
  const value = Node.isInitializerExpressionGetable(declaration) ? declaration.getInitializer() : undefined;
  if (Node.isIdentifier(value)) return countSteps(value.getSymbol());
  if (!Node.isArrayLiteralExpression(value) || value.getElements().some(Node.isSpreadElement)) return "unknown";
  return value.getElements().length;
}

/** What a later release must keep of the resource's code. */
export function withImplementation(resource: ResourceSpec, member: Member): ResourceSpec {
  const type = valueTypeOf(member);
  if (!type.getProperty("create")) return resource;
  const [update, upgrades] = [type.getProperty("update"), type.getProperty("upgrades")];
  return withOptions(resource, {
    neverUpdated: update?.isOptional() ? undefined : !update,
    upgrades: upgrades && countSteps(upgrades),
  });
}
