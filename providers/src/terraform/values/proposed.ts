// The "proposed new state" that a plan starts from: the configuration, with prior values for what the provider computes.
import { isInput, type Field, type ObjectShape, type Shape } from "../schema/shapes.js";
import { fingerprint, sameValue } from "./compare.js";
import { buildObject, hasUnknown, isRecord, isSequence, mapEntries, memberOf, type TfValue } from "./types.js";

const hasOwnFields = (field: Field): boolean => field.form === "nested" || field.form === "block";

/** Whether some part of a nested attribute's value can only have come from a configuration. */
function wasConfigured(shape: Shape, value: TfValue): boolean {
  if (!isRecord(value) && !isSequence(value)) return false;
  if ("element" in shape) return (Object.values(value) as TfValue[]).some((item) => wasConfigured(shape.element, item));
  if (shape.kind !== "object") return false;
  return shape.fields.some((field) => {
    const member = memberOf(value, field.name);
    if (member === null) return false;
    return !field.computed || (hasOwnFields(field) && wasConfigured(field.shape, member));
  });
}

/** Whether `prior` is `config` with only computed attributes added. */
function couldComeFrom(shape: Shape, prior: TfValue, config: TfValue): boolean {
  if (shape.kind === "object" && isRecord(prior) && isRecord(config)) {
    return shape.fields.every((field) => {
      const [before, wanted] = [memberOf(prior, field.name), memberOf(config, field.name)];
      if (field.computed && wanted === null) return true;
      return (hasOwnFields(field) ? couldComeFrom : sameValue)(field.shape, before, wanted);
    });
  }
  if (shape.kind === "list" && isSequence(prior) && isSequence(config)) {
    if (prior.length !== config.length) return false;
    return prior.every((item, index) => couldComeFrom(shape.element, item, memberOf(config, index)));
  }
  if (shape.kind === "map" && isRecord(prior) && isRecord(config)) {
    const keys = Object.keys({ ...prior, ...config });
    return keys.every((key) => couldComeFrom(shape.element, memberOf(prior, key), memberOf(config, key)));
  }
  return sameValue(shape, prior, config);
}

/** The elements of a set have no position, so each is paired with a prior one that it could have led to. */
function proposeSet(element: ObjectShape, prior: TfValue, config: readonly TfValue[]): TfValue[] {
  // Grouping by the attributes that are never computed keeps large sets from being compared pair by pair.
  const fixed: Shape = {
    kind: "object",
    fields: element.fields.filter((each) => !each.computed && !hasOwnFields(each)),
  };
  const unpaired = new Map<string, TfValue[]>();
  for (const item of isSequence(prior) ? prior : []) {
    const key = fingerprint(fixed, item);
    const group = unpaired.get(key) ?? [];
    unpaired.set(key, group);
    group.push(item);
  }
  return config.map((item) => {
    const candidates = hasUnknown(item) ? [] : (unpaired.get(fingerprint(fixed, item)) ?? []);
    const index = candidates.findIndex((candidate) => couldComeFrom(element, candidate, item));
    return proposeState(element, index < 0 ? null : candidates.splice(index, 1)[0]!, item);
  });
}

function proposeField(field: Field, prior: TfValue, config: TfValue): TfValue {
  if (field.computed && config === null) {
    const wasRemoved = isInput(field) && hasOwnFields(field) && wasConfigured(field.shape, prior);
    return wasRemoved ? null : prior;
  }
  return hasOwnFields(field) ? proposeState(field.shape, prior, config) : config;
}

export function proposeState(shape: Shape, prior: TfValue, config: TfValue): TfValue {
  if (shape.kind === "object" && isRecord(config)) {
    return buildObject(shape, (field) =>
      proposeField(field, memberOf(prior, field.name), memberOf(config, field.name)),
    );
  }
  if (shape.kind === "map" && isRecord(config)) {
    return mapEntries(config, (item, key) => proposeState(shape.element, memberOf(prior, key), item));
  }
  if (shape.kind === "list" && isSequence(config)) {
    return config.map((item, index) => proposeState(shape.element, memberOf(prior, index), item));
  }
  if (shape.kind === "set" && shape.element.kind === "object" && isSequence(config)) {
    return proposeSet(shape.element, prior, config);
  }
  return config;
}
