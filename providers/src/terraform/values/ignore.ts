// The engine keeps ignored inputs as they were. Terraform's plan compares with state, so they must match that too.
import type { PropertyPath } from "@purlin/protocol/values";
import { isInput, isSingle, type Field, type Shape } from "../schema/shapes.js";
import { buildObject, isRecord, isSequence, mapEntries, memberOf, type TfValue } from "./types.js";

function configurablePart(shape: Shape, state: TfValue): TfValue {
  if (shape.kind === "object" && isRecord(state)) {
    return buildObject(shape, (field) =>
      isInput(field) ? configurablePart(field.shape, memberOf(state, field.name)) : null,
    );
  }
  if (!("element" in shape)) return state;
  if (isSequence(state)) return state.map((item) => configurablePart(shape.element, item));
  return isRecord(state) ? mapEntries(state, (item) => configurablePart(shape.element, item)) : state;
}

function keepField(field: Field, config: TfValue, prior: TfValue, path: PropertyPath): TfValue {
  if (!isInput(field) || (field.computed && config === null)) return config;
  if (!isSingle(field) || path.length === 0 || !isSequence(config)) return keepPrior(field.shape, config, prior, path);
  return config.map((block) => keepPrior(field.shape.element, block, memberOf(prior, 0), path));
}

/** Gives `config` the prior state's values at a property path, in which `*` is any key. */
export function keepPrior(shape: Shape, config: TfValue, prior: TfValue, path: PropertyPath): TfValue {
  const [step, ...rest] = path;
  if (step === undefined) return configurablePart(shape, prior);
  const matches = (key: string | number): boolean => step === "*" || step === key;
  if (shape.kind === "object" && isRecord(config) && isRecord(prior)) {
    return buildObject(shape, (field) => {
      const given = memberOf(config, field.name);
      return matches(field.property) ? keepField(field, given, memberOf(prior, field.name), rest) : given;
    });
  }
  if (shape.kind === "list" && isSequence(config) && isSequence(prior)) {
    return config.map((item, index) => {
      return matches(index) && index < prior.length
        ? keepPrior(shape.element, item, memberOf(prior, index), rest)
        : item;
    });
  }
  if (shape.kind !== "map" || !isRecord(prior) || !(config === null || isRecord(config))) return config;
  const merged = mapEntries({ ...prior, ...config }, (_, key) => {
    return matches(key)
      ? keepPrior(shape.element, memberOf(config, key), memberOf(prior, key), rest)
      : memberOf(config, key);
  });
  const entries = Object.entries(merged).filter(([, item]) => item !== null);
  return entries.length === 0 && config === null ? null : Object.fromEntries(entries);
}
