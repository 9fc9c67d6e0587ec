// A provider names the paths that change, but not their values. These are found among the inputs and the outputs.
import type { PropertyDiff } from "@purlin/engine/events";
import {
  getAtPath,
  getProperty,
  isArchive,
  isAsset,
  isMap,
  isUnknown,
  rewriteValue,
  someValue,
  UNKNOWN,
  valuesEqual,
} from "@purlin/protocol/values";
import type { PropertyPath, PropertyValue } from "@purlin/protocol/values";
import type { StepInfo } from "./model.js";

type MaybeValue = PropertyValue | undefined;

export interface Sides {
  readonly before: MaybeValue;
  readonly after: MaybeValue;
  /** One of them comes from the provider, which may have an empty value where the other side has none. */
  readonly hasOutputs: boolean;
}

const DECIMAL = /^-?\d+(\.\d+)?$/;

/** A provider may give a number back as text, or as the nearest that 32 bits hold. */
function numbersAsWritten(inputs: PropertyValue): (output: MaybeValue) => MaybeValue {
  const numbers = new Map<number, number>();
  const texts = new Set<string>();
  someValue(inputs, (value) => {
    if (typeof value === "string") texts.add(value);
    if (typeof value !== "number") return false;
    numbers.set(value, value);
    if (!Number.isInteger(value) && !numbers.has(Math.fround(value))) numbers.set(Math.fround(value), value);
    return false;
  });
  const restore = (value: PropertyValue): PropertyValue => {
    const isNumeral = typeof value === "string" && DECIMAL.test(value) && !texts.has(value);
    return isNumeral || typeof value === "number" ? (numbers.get(Number(value)) ?? value) : value;
  };
  return (output) => (output === undefined || numbers.size === 0 ? output : rewriteValue(output, restore));
}

/** Many providers plan an output as unknown, or leave it out, although the program has given its value. */
function filledFrom(input: MaybeValue, planned: MaybeValue): MaybeValue {
  if (planned == null || isUnknown(planned)) return input ?? planned;
  if (!isMap(planned) || !isMap(input)) return planned;
  const keys = Object.keys({ ...planned, ...input });
  return Object.fromEntries(keys.map((key) => [key, filledFrom(getProperty(input, key), getProperty(planned, key))!]));
}

/** Without the members that the provider has added by itself, which the new inputs would seem to remove. */
function declaredPart(output: MaybeValue, inputs: readonly MaybeValue[]): MaybeValue {
  const maps = inputs.filter(isMap);
  if (!isMap(output) || maps.length === 0) return output;
  const entries = Object.entries(output).flatMap(([key, member]) => {
    const declared = maps.map((map) => getProperty(map, key)).filter((value) => value != null);
    return declared.length > 0 ? [[key, declaredPart(member, declared)!] as const] : [];
  });
  return Object.fromEntries(entries);
}

/** The pairs of values that may show a reported change, the most exact first. */
export function* comparedSides(step: StepInfo, path: PropertyPath, diff: PropertyDiff): Generator<Sides> {
  const [old, next] = [step.old!, step.new!];
  const [oldInput, newInput] = [getAtPath(old.inputs, path), getAtPath(next.inputs, path)];
  const asWritten = numbersAsWritten([old, next].map(({ inputs }) => getAtPath(inputs, path.slice(0, 1)) ?? null));
  const oldOutput = asWritten(getAtPath(old.outputs, path));
  // The engine hands back the inputs of a provider that cannot preview.
  const hasPlan = Object.keys(next.outputs).length > 0 && !valuesEqual(next.outputs, next.inputs);
  const planned = hasPlan ? asWritten(getAtPath(next.outputs, path)) : undefined;
  const ofInputs = { before: oldInput, after: newInput, hasOutputs: false };
  const ofOutputs = (before: MaybeValue, after: MaybeValue): Sides => ({ before, after, hasOutputs: true });

  const hasFiles = someValue([oldInput ?? null, newInput ?? null], (value) => isAsset(value) || isArchive(value));
  if (hasFiles) yield ofInputs;
  if (step.exactPlan && hasPlan) yield ofOutputs(oldOutput, isUnknown(planned) ? (newInput ?? planned) : planned);

  const before = diff.inputDiff ? oldInput : (oldOutput ?? oldInput);
  const isInList = path.some((key) => typeof key === "number");
  // Bridged providers name a set's members by their places, which mean nothing on the other side.
  if (isInList && diff.kind.startsWith("add") && newInput != null) yield ofOutputs(undefined, newInput);
  if (diff.kind.startsWith("delete") && (isInList || newInput == null)) yield ofOutputs(before, undefined);
  if (diff.inputDiff) yield ofInputs;
  const isPlanUsable = planned !== undefined && !(isInList && newInput != null);
  if (isPlanUsable) yield ofOutputs(oldOutput ?? oldInput, filledFrom(newInput, planned));
  if (oldInput == null && newInput == null) {
    if (oldOutput != null && planned === undefined) yield ofOutputs(oldOutput, UNKNOWN);
    return;
  }
  if (!diff.inputDiff) yield ofOutputs(declaredPart(before, [oldInput, newInput]), newInput);
  yield ofInputs;
  if (!isPlanUsable && oldOutput != null) yield ofOutputs(oldOutput, newInput);
}
