// A resource's own secrets. Inside it, even a short copy is no coincidence.
import {
  addSpellings,
  contentTexts,
  isDistinctive,
  looksOrdinary,
  ownTexts,
  secretsIn,
  textsOf,
} from "@purlin/protocol/masking";
import { containsSecret, someValue, type PropertyMap } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";
import { TextIndex } from "@purlin/support";
import { hasPublicKey } from "./public-texts.js";

export function secretsOfResource({ custom, inputs, outputs }: ResourceState): TextIndex {
  const index = new TextIndex();
  if (!custom) return index;
  for (const member of secretsIn(inputs).flatMap(textsOf)) {
    const { text, isWhole, key } = member;
    const isSecretMember = isDistinctive(text) && key !== undefined && !hasPublicKey(member) && !looksOrdinary(member);
    if (isWhole || isSecretMember) addSpellings(index, text);
  }
  for (const { text, isWhole } of secretsIn(outputs).flatMap(textsOf)) if (isWhole) addSpellings(index, text);
  return index;
}

function holdsText(properties: PropertyMap, text: string): boolean {
  return someValue(properties, (item) => ownTexts(item).some((own) => own.includes(text)));
}

/** Whether the ID holds a secret that an update to `inputs` takes out of the state, where it could be found. */
export function idOutlivesSecret(old: ResourceState, inputs: PropertyMap): boolean {
  const { id = "", idHoldsSecret = false } = old;
  if (idHoldsSecret || !containsSecret(old.inputs)) return idHoldsSecret;
  const spans = secretsOfResource({ ...old, outputs: {} }).spansIn(id);
  return spans.some(({ start, end }) => !holdsText(inputs, id.slice(start, end)));
}

/** The secrets that a provider has made, such as a password. With a secret input, a mark may only have spread. */
export function generatedSecrets({ custom, external, inputs, outputs }: ResourceState): string[] {
  if (!custom || external || containsSecret(inputs)) return [];
  return secretsIn(outputs).flatMap(contentTexts).filter(isDistinctive);
}
