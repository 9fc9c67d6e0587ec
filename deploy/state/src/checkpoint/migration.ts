// The mark of a migration stands in place of the secrets provider, which it holds. Pulumi refuses a state whose
// provider it does not know, on every backend, and its message shows the type.
import { isObject, type JsonObject } from "@purlin/support";
import type { Migration } from "../backend/model.js";
import { UserError } from "../error-codes.js";
import type { SecretsProvider } from "../secrets/model.js";

const VERSION = 1;
const TYPES = { left: "stack-was-migrated-to-another-backend", arriving: "stack-migration-is-not-finished" } as const;

export function markedProvider(
  provider: SecretsProvider | undefined,
  migration: Migration | undefined,
): SecretsProvider | undefined {
  if (!migration) return provider;
  const { role, ...fields } = migration;
  return { type: TYPES[role], state: { version: VERSION, ...fields, provider } };
}

/** `json` is a deployment's field `secrets_providers`. */
export function unmarkedProvider(json: unknown): { provider: unknown; migration?: Migration } {
  const role = (["left", "arriving"] as const).find((each) => isObject(json) && json.type === TYPES[each]);
  if (!role || !isObject(json)) return { provider: json };
  const { version, id, backend, stack, provider } = isObject(json.state) ? json.state : ({} as JsonObject);
  if (version !== VERSION || typeof id !== "string" || typeof backend !== "string" || typeof stack !== "string") {
    throw new UserError(`The stack has a mark of a migration that is not of format version ${VERSION}.`, {
      code: "state/unsupported",
      fix: "Upgrade Purlin.",
    });
  }
  return { provider, migration: { role, id, backend, stack } };
}

/** The provider itself, within the JSON of a deployment. */
export function secretsProviderIn(deployment: unknown): JsonObject | undefined {
  const { provider } = unmarkedProvider(isObject(deployment) ? deployment.secrets_providers : undefined);
  return isObject(provider) ? provider : undefined;
}
