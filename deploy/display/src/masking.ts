import {
  containsSecret,
  getProperty,
  isAsset,
  isList,
  isMap,
  isOutputValue,
  isSecret,
  makeSecret,
  someValue,
  valuesEqual,
} from "@purlin/protocol/values";
import type { PropertyMap, PropertyValue } from "@purlin/protocol/values";
import { TextIndex } from "@purlin/support";
import type { StepInfo } from "./model.js";

export { MASK } from "@purlin/protocol/masking";

function isMarked(value: PropertyValue): boolean {
  return isSecret(value) || (isOutputValue(value) && value.secret);
}

function secretTexts(maps: readonly PropertyMap[]): TextIndex {
  const texts = new TextIndex();
  const collectText = (value: PropertyValue): boolean => {
    if (typeof value === "string") texts.add(value);
    return false;
  };
  someValue(maps, (value) => isMarked(value) && someValue(value, collectText));
  return texts;
}

function memberOf(value: PropertyValue, key: string | number): PropertyValue[] {
  let member: PropertyValue | undefined;
  if (typeof key === "number") member = isList(value) ? value[key] : undefined;
  else member = isMap(value) ? getProperty(value, key) : undefined;
  return member === undefined ? [] : [member];
}

/** What lies at one place: in all the maps that are compared, and in those of the new side alone. */
interface Peers {
  readonly all: readonly PropertyValue[];
  readonly next: readonly PropertyValue[];
}

function markAlike(value: PropertyValue, peers: Peers, texts: TextIndex): PropertyValue {
  if (isMarked(value)) return value;
  if (peers.all.some(isMarked)) return makeSecret(value);
  const markMember = (member: PropertyValue, key: string | number): PropertyValue => {
    const members = (values: readonly PropertyValue[]): PropertyValue[] =>
      values.flatMap((peer) => memberOf(peer, key));
    return markAlike(member, { all: members(peers.all), next: members(peers.next) }, texts);
  };
  if (isList(value)) return value.map(markMember);
  if (isMap(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, markMember(member, key)]));
  }
  // The engine has marked the copies on the new side, so what is plain there is stored plain.
  if (peers.next.some((peer) => valuesEqual(peer, value))) return value;
  const text = isAsset(value) ? value.text : value;
  return typeof text === "string" && texts.occursIn(text) ? makeSecret(value) : value;
}

/**
 * Marks as secret whatever has the place of a secret in any of the maps, and the old values that hold the text of one.
 * A value that has just become secret is still plain in the old state, and showing that side would give it away.
 * Gives the old maps and then the new.
 */
export function spreadSecrets(old: readonly PropertyMap[], next: readonly PropertyMap[]): readonly PropertyMap[] {
  const all = [...old, ...next];
  if (!containsSecret(all)) return all;
  const texts = secretTexts(all);
  return all.map((map) => markAlike(map, { all, next }, texts) as PropertyMap);
}

/** `spreadSecrets` over the old and new inputs and outputs of a step. */
export function withSecretsSpread(step: StepInfo): StepInfo {
  // This half of a replacement has no new side to learn from. The `replace` step shows the old values.
  if (step.op === "delete-replaced" && step.old) return { ...step, old: { ...step.old, inputs: {}, outputs: {} } };
  const declared = Object.fromEntries((step.new?.additionalSecretOutputs ?? []).map((key) => [key, makeSecret(null)]));
  const [oldInputs = {}, oldOutputs = {}, inputs = {}, outputs = {}] = spreadSecrets(
    [step.old?.inputs ?? {}, step.old?.outputs ?? {}],
    [step.new?.inputs ?? {}, step.new?.outputs ?? {}, declared],
  );
  return {
    ...step,
    old: step.old && { ...step.old, inputs: oldInputs, outputs: oldOutputs },
    new: step.new && { ...step.new, inputs, outputs },
  };
}

/** The engine masks the secrets that it knows in an ID, but not the old value of a property that is secret now. */
export function holdsOldSecret(step: StepInfo, text: string): boolean {
  const { old } = withSecretsSpread(step);
  return old !== undefined && secretTexts([old.inputs, old.outputs]).occursIn(text);
}
