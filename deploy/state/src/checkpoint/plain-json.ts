// One resource as `stack export --show-secrets` has it, for code that is not ours to read and write.
import { someValue } from "@purlin/protocol/values";
import type { JsonObject } from "@purlin/support";
import { UserError } from "../error-codes.js";
import type { ResourceState } from "../snapshot/model.js";
import { withoutExtension } from "./extensions.js";
import { decodeResource, encodeResource } from "./resources.js";
import { inTheClear, SealedSecret } from "./values.js";

export function resourceToPlainJson(resource: ResourceState): JsonObject {
  return encodeResource(withoutExtension(resource), inTheClear);
}

export function resourceFromPlainJson(json: unknown): ResourceState {
  const resource = decodeResource(json, "");
  const { inputs, outputs, replacementTrigger = null } = resource;
  if (!someValue([inputs, outputs, replacementTrigger], (value) => value instanceof SealedSecret)) return resource;
  throw new UserError('A secret must have a "plaintext", since no key is at hand.', { code: "state/damaged" });
}
