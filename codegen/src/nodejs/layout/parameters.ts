import type { Property } from "@purlin/schema";
import { NameScope } from "../../text/name-scope.js";
import { identifier } from "../identifiers.js";

/** The parameters of a function with positional arguments. None hides a name that its body uses. */
export function parameterNames(properties: readonly Property[]): string[] {
  const scope = new NameScope(["opts", "utilities", "definition"]);
  return properties.map(({ name }) => scope.claim(identifier(name)));
}
