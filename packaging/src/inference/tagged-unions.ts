import type { Node, Type } from "ts-morph";
import { literalOf } from "./type-tests.js";

export interface UnionTags {
  readonly property: string;
  /** One for each member, in their order. */
  readonly values: readonly string[];
}

function tagValue(member: Type, property: string, at: Node): string | undefined {
  const type = member.getProperty(property)?.getTypeAtLocation(at);
  const value = type && literalOf(type);
  return typeof value === "string" ? value : undefined;
}

/** The property that has a different string constant in every member of a union, if there is one. */
export function unionTags(members: readonly Type[], at: Node): UnionTags | undefined {
  const areObjects = members.every((member) => member.isObject() || member.isIntersection());
  if (members.length < 2 || !areObjects) return undefined;
  const candidates = members[0]!.getProperties().map((symbol) => symbol.getName());
  for (const property of candidates) {
    const values = members.flatMap((member) => tagValue(member, property, at) ?? []);
    if (new Set(values).size === members.length) return { property, values };
  }
  return undefined;
}
