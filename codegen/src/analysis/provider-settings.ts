// Provider settings travel as text: strings as they are, and all else as JSON.
import type { Property, Resource, Type } from "@purlin/schema";

/** Pulumi judges a union by its last member, and providers expect what it sends. */
export function isString(type: Type): boolean {
  if (type.kind === "union") return isString(type.members.at(-1)!);
  if (type.kind === "enum") return type.target.primitive === "string";
  if (type.kind === "foreign" && type.target.definition?.member.kind === "enum") {
    return type.target.definition.member.primitive === "string";
  }
  return type.kind === "dangling" || type.kind === "foreign" ? type.primitive === "string" : type.kind === "string";
}

/** A provider's other settings come back as JSON text, so only strings are offered as outputs. */
export function offeredOutputs({ role, outputs }: Resource): readonly Property[] {
  return role === "provider" ? outputs.filter(({ type }) => type.kind !== "union" && isString(type)) : outputs;
}
