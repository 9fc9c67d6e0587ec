// An extension package adds types to a provider, and is served by that provider's own process.
import { createHash } from "node:crypto";
import type { Parameterization } from "@purlin/protocol/messages";
import type { Extension, ResourceState } from "@purlin/state/snapshot";

/** What ties a resource to its extension. Empty for any other resource. */
export type ExtensionFields = Pick<ResourceState, "extensionRef" | "extension">;

/** The reference is Pulumi's hash, so that either tool finds the other's unchanged. */
export function extensionFieldsOf({ name, version, value }: Parameterization): Required<ExtensionFields> {
  const extensionRef = createHash("sha256").update(`${name}\0${version}\0`).update(value).digest("hex");
  return { extensionRef, extension: { name, version, value: Buffer.from(value).toString("base64") } };
}

export function toParameterization({ name, version, value }: Extension): Parameterization {
  return { name, version, value: Buffer.from(value ?? "", "base64") };
}
