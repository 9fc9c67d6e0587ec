// An ID is stored in the clear. One that holds a secret is stored as a stand-in, beside the secret output `id`.
import { randomBytes } from "node:crypto";
import { isSecret } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";

const STAND_IN = /^secret-[0-9a-f]{16}$/;

/** Random, since a digest would let a weak secret be guessed. */
export function standInFor(earlierId: string | undefined): string {
  return earlierId && STAND_IN.test(earlierId) ? earlierId : `secret-${randomBytes(8).toString("hex")}`;
}

/** The ID by which the provider and the program know the object. */
export function objectIdOf({ id, outputs }: Pick<ResourceState, "id" | "outputs">): string | undefined {
  const hidden = isSecret(outputs.id) ? outputs.id.value : undefined;
  return typeof hidden === "string" && STAND_IN.test(id ?? "") ? hidden : id;
}
