// The facts that go under `language.purlin`, for the running provider and for `schema diff`.
import { kitOptionsOf, type KitOptions, type PropertySpec, type ResourceSpec } from "@purlin/schema";
import { Node, type Type } from "./compiler.js";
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

export function markIfNeverUpdated(resource: ResourceSpec, member: Member): ResourceSpec {
  const type = valueTypeOf(member);
  const isNeverUpdated = type.getProperty("create") && !type.getProperty("update");
  return isNeverUpdated ? withOptions(resource, { neverUpdated: true }) : resource;
}
