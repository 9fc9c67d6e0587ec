// What Pulumi can put in a state, and the engine does not act on.
import { isByteString, someValue } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import { UserError } from "../error-codes.js";

function featureOf({ unknownFields, inputs, outputs, extensionRef, extension }: ResourceState): string | undefined {
  if (someValue([inputs, outputs], isByteString)) return "has a text value that is not UTF-8 (a byte string)";
  if (unknownFields?.snippetID) return "is declared by a snippet, as `pulumi do` makes them";
  return extensionRef && !extension ? "belongs to an extension package that the state does not list" : undefined;
}

/**
 * A snippet's resource would pass for one that the program dropped, a provider with no extension would not know the
 * type, and a byte string would reach providers and programs as a map.
 */
export function unsupportedFeatureError(resources: readonly ResourceState[]): UserError | undefined {
  const lines = resources.filter(featureOf).map((state) => `  ${state.urn} ${featureOf(state)}`);
  if (lines.length === 0) return undefined;
  return new UserError(`The stack uses features of Pulumi that Purlin does not have:\n${lines.join("\n")}`, {
    code: "engine/unsupported-feature",
    fix: "Go on with Pulumi for this stack, or take these out with `purlin state delete`, which leaves their objects.",
  });
}
