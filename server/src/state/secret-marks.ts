// A secret is an object with Pulumi's signature.
import { MASK } from "@purlin/protocol/masking";
import { SECRET_SIGNATURE, SIGNATURE_KEY } from "@purlin/protocol/values";
import { isObject, type JsonObject } from "@purlin/support";
import { Refusal } from "../refusal.js";
import { mapJson } from "./model.js";

const isSecret = (value: unknown): value is JsonObject => isObject(value) && value[SIGNATURE_KEY] === SECRET_SIGNATURE;

export function secretsWithin(value: unknown, found: JsonObject[] = []): JsonObject[] {
  if (isSecret(value)) found.push(value);
  else if (typeof value === "object" && value !== null) {
    for (const member of Object.values(value)) secretsWithin(member, found);
  }
  return found;
}

export function refusePlainSecrets(value: unknown): void {
  if (secretsWithin(value).every((secret) => !secret.plaintext && !("value" in secret))) return;
  throw new Refusal(400, "The state holds a secret that is not encrypted. Import it with a CLI, which encrypts it.");
}

/** Leaves of each secret only that it is one. */
export function blankSecrets(value: unknown): unknown {
  return mapJson(value, (it) => (isSecret(it) ? { [SIGNATURE_KEY]: SECRET_SIGNATURE, ciphertext: MASK } : undefined));
}

/** Changes each text that is not part of a secret's mark. */
export function mapPlainTexts<Value>(value: Value, change: (text: string) => string): Value {
  return mapJson(value, (it) => {
    if (typeof it === "string") return change(it);
    return isSecret(it) ? it : undefined;
  }) as Value;
}
