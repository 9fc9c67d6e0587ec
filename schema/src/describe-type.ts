import type { Type } from "./model.js";

/** A type in a few words, for messages. Two types with the same words are the same type. */
export function describeType(type: Type): string {
  switch (type.kind) {
    case "array":
      return `list<${describeType(type.element)}>`;
    case "map":
      return `map<${describeType(type.element)}>`;
    case "union":
      return type.members.map(describeType).join(" | ");
    case "object":
    case "enum":
    case "resource":
    case "foreign":
      return type.target.token;
    case "dangling":
      return type.token;
    default:
      return type.kind;
  }
}
