// Where a planned state differs from the prior one, by property path.
import { formatPropertyPath, type PropertyPath } from "@purlin/protocol/values";
import { isSingle, type Field, type Shape } from "../schema/shapes.js";
import { sameValue } from "./compare.js";
import { hasUnknown, isRecord, isSequence, memberOf, type TfValue } from "./types.js";

export interface Change {
  readonly path: PropertyPath;
  readonly kind: "add" | "delete" | "update";
  /** The provider's own doing, such as a timestamp that follows from another change. */
  readonly computed: boolean;
  /** Although it is the provider's own, it has a known new value that is worth showing, such as a default tag. */
  readonly isPlanned?: boolean;
  /** From empty to absent, or the reverse. */
  readonly isNoise?: boolean;
}

export interface Versions {
  readonly prior: TfValue;
  readonly planned: TfValue;
  readonly config: TfValue;
}

function inside({ prior, planned, config }: Versions, key: string | number): Versions {
  return { prior: memberOf(prior, key), planned: memberOf(planned, key), config: memberOf(config, key) };
}

function changeAt(path: PropertyPath, { prior, planned }: Versions, computed: boolean): Change {
  if (prior === null) return { path, kind: "add", computed };
  return { path, kind: planned === null ? "delete" : "update", computed };
}

const isEmpty = (value: TfValue): boolean => {
  return value === null || value === "" || ((isRecord(value) || isSequence(value)) && Object.keys(value).length === 0);
};

function fieldChanges(field: Field, versions: Versions, path: PropertyPath): Change[] {
  const { prior, planned, config } = versions;
  if (field.writeOnly || sameValue(field.shape, prior, planned)) return [];
  // Old providers turn empty values into null and back in a plan that changes something else.
  const isNoise = isEmpty(prior) && isEmpty(planned);
  const isProvidersOwn =
    field.form === "block" ? isEmpty(config) && !isEmpty(planned) : field.computed && config === null;
  if (isNoise) return [{ ...changeAt(path, versions, true), isNoise }];
  if (isProvidersOwn) return [{ ...changeAt(path, versions, true), isPlanned: !hasUnknown(planned) }];
  if (isSingle(field) && isSequence(planned)) return findChanges(field.shape.element, inside(versions, 0), path);
  return findChanges(field.shape, versions, path);
}

/** Sets and dynamic values change as a whole. */
export function findChanges(shape: Shape, versions: Versions, path: PropertyPath = []): Change[] {
  const { prior, planned } = versions;
  const areRecords = isRecord(prior) && isRecord(planned);
  if (shape.kind === "object" && areRecords) {
    return shape.fields.flatMap((field) =>
      fieldChanges(field, inside(versions, field.name), [...path, field.property]),
    );
  }
  if (sameValue(shape, prior, planned)) return [];
  let keys: (string | number)[] = [];
  if (shape.kind === "map" && areRecords) keys = Object.keys({ ...prior, ...planned });
  if (shape.kind === "list" && isSequence(prior) && isSequence(planned)) {
    keys = [...(prior.length > planned.length ? prior : planned).keys()];
  }
  const inner =
    "element" in shape ? keys.flatMap((key) => findChanges(shape.element, inside(versions, key), [...path, key])) : [];
  return inner.length > 0 ? inner : [changeAt(path, versions, false)];
}

function* setsInField(field: Field, value: TfValue, path: PropertyPath): Generator<string> {
  if (isSingle(field)) yield* setPatterns(field.shape.element, memberOf(value, 0), path);
  else yield* setPatterns(field.shape, value, path);
}

/** Where a value has sets. Indexes and map keys are `*`, so a pattern tells nothing of a secret. */
export function* setPatterns(shape: Shape, value: TfValue, path: PropertyPath = []): Generator<string> {
  if (!isRecord(value) && !isSequence(value)) return;
  if (shape.kind === "set") yield formatPropertyPath(path);
  if (shape.kind === "object") {
    for (const field of shape.fields) yield* setsInField(field, memberOf(value, field.name), [...path, field.property]);
  } else if ("element" in shape) {
    for (const member of Object.values(value)) yield* setPatterns(shape.element, member, [...path, "*"]);
  }
}
