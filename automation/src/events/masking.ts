import type { PropertyMap, PropertyValue } from "@purlin/protocol/values";
import { containsSecret, getProperty, isList, isMap, isOutputValue, isSecret } from "@purlin/protocol/values";
import { isAsset, makeSecret, someValue } from "@purlin/protocol/values";
import type { StepInfo } from "./model.js";

export const MASK = "[secret]";

/** A shorter secret would be found inside too much that is not secret, so only its place gives it away. */
const SHORTEST_SEARCHED_SECRET = 6;

function isMarked(value: PropertyValue): boolean {
  return isSecret(value) || (isOutputValue(value) && value.secret);
}

function secretTexts(maps: readonly PropertyMap[]): string[] {
  const texts = new Set<string>();
  const collectText = (value: PropertyValue): boolean => {
    if (typeof value === "string" && value.length >= SHORTEST_SEARCHED_SECRET) texts.add(value);
    return false;
  };
  someValue(maps, (value) => isMarked(value) && someValue(value, collectText));
  return [...texts];
}

function memberOf(value: PropertyValue, key: string | number): PropertyValue[] {
  let member: PropertyValue | undefined;
  if (typeof key === "number") member = isList(value) ? value[key] : undefined;
  else member = isMap(value) ? getProperty(value, key) : undefined;
  return member === undefined ? [] : [member];
}

function markAlike(value: PropertyValue, peers: readonly PropertyValue[], texts: readonly string[]): PropertyValue {
  if (isMarked(value)) return value;
  if (peers.some(isMarked)) return makeSecret(value);
  const markMember = (member: PropertyValue, key: string | number): PropertyValue => {
    const memberPeers = peers.flatMap((peer) => memberOf(peer, key));
    return markAlike(member, memberPeers, texts);
  };
  if (isList(value)) return value.map(markMember);
  if (isMap(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, markMember(member, key)]));
  }
  const text = isAsset(value) ? value.text : value;
  return typeof text === "string" && texts.some((secret) => text.includes(secret)) ? makeSecret(value) : value;
}

/**
 * Marks as secret, in each map, whatever has the place or the text of a secret in any of them. A value that has just
 * become secret is still plain in the old state, and showing that side would give it away.
 */
export function spreadSecrets(maps: readonly PropertyMap[]): readonly PropertyMap[] {
  if (!containsSecret(maps)) return maps;
  const texts = secretTexts(maps);
  return maps.map((map) => markAlike(map, maps, texts) as PropertyMap);
}

/** `spreadSecrets` over the old and new inputs and outputs of a step. */
export function withSecretsSpread(step: StepInfo): StepInfo {
  // This half of a replacement has no new side to learn from. The `replace` step shows the old values.
  if (step.op === "delete-replaced" && step.old) return { ...step, old: { ...step.old, inputs: {}, outputs: {} } };
  const declared = Object.fromEntries((step.new?.additionalSecretOutputs ?? []).map((key) => [key, makeSecret(null)]));
  const maps = [step.old?.inputs ?? {}, step.old?.outputs ?? {}, step.new?.inputs ?? {}, step.new?.outputs ?? {}];
  const before = [...maps, declared];
  const after = spreadSecrets(before);
  if (after === before) return step;
  return {
    ...step,
    old: step.old && { ...step.old, inputs: after[0]!, outputs: after[1]! },
    new: step.new && { ...step.new, inputs: after[2]!, outputs: after[3]! },
  };
}
