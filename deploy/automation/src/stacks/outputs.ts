import { containsSecret, toJson, type JsonValue, type PropertyMap, type Secret } from "@purlin/protocol/values";
import type { StackSession } from "../workspace/index.js";

export interface StackOutput {
  readonly value: JsonValue;
  /** Whether any part of it is secret. */
  readonly secret: boolean;
}

const masked = (): JsonValue => "[secret]";
const revealed = (secret: Secret): JsonValue => toJson(secret.value, revealed);

/** As plain JSON, sorted by name. */
export function plainOutputs(outputs: PropertyMap, showSecrets: boolean): Map<string, StackOutput> {
  const plain = new Map<string, StackOutput>();
  for (const name of Object.keys(outputs).sort()) {
    const value = outputs[name] ?? null;
    plain.set(name, { value: toJson(value, showSecrets ? revealed : masked), secret: containsSecret(value) });
  }
  return plain;
}

/** Needs the stack's key only to show a secret. */
export async function stackOutputs(session: StackSession, showSecrets: boolean): Promise<Map<string, StackOutput>> {
  const state = await session.read();
  return plainOutputs(await state.outputs(showSecrets ? session.workspace.keyring : undefined), showSecrets);
}
