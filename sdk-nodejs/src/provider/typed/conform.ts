// Checks values against a schema, fills in defaults and marks secrets, in one walk.
import type { CheckFailure } from "@purlin/protocol/messages";
import {
  formatPropertyPath,
  getProperty,
  isList,
  isMap,
  isOutputValue,
  isSecret,
  isUnknown,
  kindOf,
  makeSecret,
  OutputValue,
  setProperty,
} from "@purlin/protocol/values";
import type { PropertyMap, PropertyPath, PropertyValue, ValueKind } from "@purlin/protocol/values";
import { didYouMean } from "@purlin/support";
import { foreignType } from "./foreign-types.js";
import { isAbsent, toCurrentNames } from "./former-names.js";
import { hasConstantsOf } from "./map-objects.js";
import { namedType, type ObjectSchema, type PackageSchema, type PropertySchema, type TypeSchema } from "./schema.js";

type Environment = Readonly<Record<string, string | undefined>>;

interface Walk {
  readonly schema: PackageSchema;
  /** Defaults are filled in only when there is one. */
  readonly env: Environment | undefined;
  readonly failures: CheckFailure[];
}

const KIND_NAMES: Record<ValueKind, string> = {
  null: "null",
  boolean: "a boolean",
  number: "a number",
  string: "a string",
  list: "a list",
  map: "an object",
  asset: "an asset",
  archive: "an archive",
  resource: "a resource",
  secret: "a secret",
  unknown: "an unknown",
  output: "an Output",
};

const KINDS_BY_TYPE: Record<string, readonly ValueKind[]> = {
  boolean: ["boolean"],
  integer: ["number"],
  number: ["number"],
  string: ["string"],
  array: ["list"],
  object: ["map"],
  "pulumi.json#/Asset": ["asset", "archive"],
  "pulumi.json#/Archive": ["archive"],
};

/** Messages never quote the value, which may be a secret. */
function fail(walk: Walk, path: PropertyPath, reason: string): void {
  const property = formatPropertyPath(path);
  walk.failures.push({ property, reason: `${property} ${reason}` });
}

/** Nothing for a type that takes any value, such as one from another package. */
function kindsOf(schema: PackageSchema, type: TypeSchema): readonly ValueKind[] | undefined {
  const named = namedType(schema, type);
  return KINDS_BY_TYPE[named ? (named.type ?? "object") : (type.$ref ?? type.type ?? "")];
}

function describeKinds(kinds: readonly ValueKind[]): string {
  return [...new Set(kinds)].map((kind) => KIND_NAMES[kind]).join(" or ");
}

/** Settings and environment variables are text, whatever their type. */
export function fromText(schema: PackageSchema, type: TypeSchema, text: string): PropertyValue {
  const choices = (type.oneOf ?? [type]).map((choice) => kindsOf(schema, choice));
  try {
    const parsed = JSON.parse(text) as PropertyValue;
    const takesText = choices.some((kinds) => kinds?.includes("string") ?? true);
    const takesParsed = choices.some((kinds) => kinds?.includes(kindOf(parsed)) ?? typeof parsed === "object");
    return typeof parsed !== "string" && (takesParsed || !takesText) ? parsed : text;
  } catch {
    return text;
  }
}

function defaultOf({ schema, env }: Walk, property: PropertySchema): PropertyValue | undefined {
  if (!env) return undefined;
  const text = property.defaultInfo?.environment?.map((name) => env[name]).find(Boolean);
  return text === undefined ? (property.default ?? property.const) : fromText(schema, property, text);
}

function conformUnion(
  walk: Walk,
  choices: readonly TypeSchema[],
  value: PropertyValue,
  path: PropertyPath,
): PropertyValue {
  const fitting = choices.filter((choice) => kindsOf(walk.schema, choice)?.includes(kindOf(value)) ?? true);
  if (fitting.length === 0) {
    const kinds = choices.flatMap((choice) => kindsOf(walk.schema, choice) ?? []);
    fail(walk, path, `must be ${describeKinds(kinds)}, but is ${KIND_NAMES[kindOf(value)]}.`);
    return value;
  }
  // Trying every choice at every level of a recursive union would take exponential time.
  const tagged = fitting.filter((choice) => hasConstantsOf(namedType(walk.schema, choice), value));
  const attempts = (tagged.length > 0 ? tagged : fitting).map((choice) => {
    const failures: CheckFailure[] = [];
    return { failures, value: conformValue({ ...walk, failures }, choice, value, path) };
  });
  const nearest = attempts.reduce((best, next) => (next.failures.length < best.failures.length ? next : best));
  for (const failure of nearest.failures) walk.failures.push(failure);
  return nearest.value;
}

/** Another package's type is its owner's to check, but its secrets are secrets here too. */
function markForeignSecrets(schema: PackageSchema, type: TypeSchema, value: PropertyValue): PropertyValue {
  const foreign = isMap(value) ? foreignType(schema, type) : undefined;
  return foreign
    ? conformValue({ schema: foreign.schema, env: undefined, failures: [] }, foreign.type, value, [])
    : value;
}

function conformKnown(walk: Walk, type: PropertySchema, value: PropertyValue, path: PropertyPath): PropertyValue {
  if (type.oneOf) return conformUnion(walk, type.oneOf, value, path);
  const kinds = kindsOf(walk.schema, type);
  if (!kinds) return markForeignSecrets(walk.schema, type, value);
  const named = namedType(walk.schema, type);
  const allowed = type.const === undefined ? named?.enum?.map((member) => member.value) : [type.const];
  if (!kinds.includes(kindOf(value))) {
    fail(walk, path, `must be ${describeKinds(kinds)}, but is ${KIND_NAMES[kindOf(value)]}.`);
  } else if (allowed && !allowed.some((member) => member === value)) {
    fail(walk, path, `must be ${allowed.map((member) => JSON.stringify(member)).join(" or ")}.`);
  } else if (type.type === "integer" && !Number.isInteger(value)) {
    fail(walk, path, "must be a whole number.");
  } else if (isList(value)) {
    return value.map((item, index) => conformValue(walk, type.items ?? {}, item, [...path, index]));
  } else if (isMap(value)) {
    if (named) return conformObject(walk, named, value, path);
    const memberType = type.additionalProperties ?? { type: "string" };
    const members = Object.entries(value).map(([key, member]) => {
      return [key, conformValue(walk, memberType, member, [...path, key])] as const;
    });
    return Object.fromEntries(members);
  }
  return value;
}

function conformValue(walk: Walk, type: PropertySchema, value: PropertyValue, path: PropertyPath): PropertyValue {
  if (type.plain && (isUnknown(value) || isOutputValue(value)))
    fail(walk, path, "must be a plain value, not an Output.");
  if (isUnknown(value)) return value;
  if (isSecret(value)) return makeSecret(conformValue(walk, type, value.value, path));
  if (!isOutputValue(value)) return conformKnown(walk, type, value, path);
  return new OutputValue(
    conformValue(walk, { ...type, plain: false }, value.value, path),
    value.secret,
    value.dependencies,
  );
}

function conformObject(walk: Walk, type: ObjectSchema, given: PropertyMap, path: PropertyPath): PropertyMap {
  const { properties = {}, required = [] } = type;
  const result: Record<string, PropertyValue> = { ...given };
  for (const [name, property] of Object.entries(properties)) {
    const own = getProperty(given, name);
    const value = isAbsent(own) ? defaultOf(walk, property) : own;
    if (value === undefined) {
      if (required.includes(name)) fail(walk, [...path, name], "is required.");
      if (!isOutputValue(own)) delete result[name];
      continue;
    }
    const conformed = conformValue(walk, property, value, [...path, name]);
    setProperty(result, name, property.secret && !property.plain ? makeSecret(conformed) : conformed);
  }
  for (const name of Object.keys(given)) {
    if (Object.hasOwn(properties, name) || name.startsWith("__") || isAbsent(given[name])) continue;
    const hint = didYouMean(name, Object.keys(properties));
    fail(walk, [...path, name], hint ? `is not a known property. ${hint}` : "is not a known property.");
  }
  return result;
}

export interface Conformed {
  readonly values: PropertyMap;
  readonly failures: readonly CheckFailure[];
}

export function conformInputs(
  schema: PackageSchema,
  type: ObjectSchema,
  given: PropertyMap,
  env: Environment,
): Conformed {
  const walk: Walk = { schema, env, failures: [] };
  const renamed = toCurrentNames(schema, type, given, (path, reason) => fail(walk, path, reason));
  return { values: conformObject(walk, type, renamed, []), failures: walk.failures };
}

/** For what the provider itself returns, which must be saved even when it does not fit. */
export function markSchemaSecrets(schema: PackageSchema, type: ObjectSchema, values: PropertyMap): PropertyMap {
  return conformObject({ schema, env: undefined, failures: [] }, type, values, []);
}
