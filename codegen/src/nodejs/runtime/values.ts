import type { Field, FieldRules, Shape } from "./definitions.js";
import { defaultOf } from "./environment.js";
import { loadShapes, pulumi } from "./globals.js";
import type { Values } from "./sdk.js";

export interface Walk {
  readonly defaults: boolean;
  readonly secrets: boolean;
  /** A value that contains itself is passed on as it is, for the SDK to report. */
  readonly ancestors?: readonly unknown[];
}

interface OtherPackage {
  readonly shapes: Readonly<Record<string, unknown>>;
  prepare(token: string, value: unknown, walk: Walk): unknown;
}

export function rulesOf(field: Field): FieldRules {
  return typeof field === "string" ? { name: field } : field;
}

/** A field named `constructor` or `toString` is absent unless the user wrote it. */
export function readField(values: Values | undefined, name: string): unknown {
  const isInherited = name in Object.prototype && !Object.prototype.hasOwnProperty.call(values ?? {}, name);
  return isInherited ? undefined : values?.[name];
}

function isRecord(value: object): value is Values {
  const isSpecial = "__pulumiAsset" in value || "__pulumiArchive" in value || pulumi.Resource.isInstance(value);
  return !isSpecial && Object.prototype.toString.call(value) === "[object Object]";
}

export function prepareField(field: FieldRules, given: unknown, walk: Walk): unknown {
  const value = field.shape ? prepare(field.shape, given, walk) : given;
  return field.secret && walk.secrets && value != null ? pulumi.secret(value) : value;
}

function prepareObject(fields: readonly FieldRules[], values: Values, walk: Walk): Values {
  const changes = fields.flatMap((field) => {
    const given = readField(values, field.name);
    const value = prepareField(field, given ?? (walk.defaults ? defaultOf(field) : undefined), walk);
    return value === undefined ? [] : [[field.name, value]];
  });
  return { ...values, ...(Object.fromEntries(changes) as Values) };
}

function prepareUnion(shape: Extract<Shape, { oneOf: unknown }>, value: object, walk: Walk): unknown {
  const tag = shape.tag && readField(value as Values, shape.tag);
  const tagged = shape.byTag?.find(([candidate]) => candidate === tag)?.[1];
  // Where nothing tells the members apart, a field is secret if it is so in any of them.
  const candidates = tagged ? shape.oneOf.filter((member) => member === tagged) : shape.oneOf;
  return candidates.reduce((result: unknown, member) => prepare(member, result, walk), value);
}

const installedModules = new Map<string, object | undefined>();

/** Nothing for a module of a package that is not installed, or that lacks it. */
export function loadIfInstalled(specifier: string): object | undefined {
  if (installedModules.has(specifier)) return installedModules.get(specifier);
  installedModules.set(specifier, undefined);
  try {
    installedModules.set(specifier, require(specifier) as object);
  } catch (error) {
    const { code } = error as { code?: string };
    if (code !== "MODULE_NOT_FOUND" && code !== "ERR_PACKAGE_PATH_NOT_EXPORTED") throw error;
  }
  return installedModules.get(specifier);
}

/** Nothing for a package that is not installed, or that Purlin did not generate. */
function otherPackage(name: string): OtherPackage | undefined {
  const shapes = loadIfInstalled(`${name}/_shapes`);
  return shapes && ({ ...shapes, ...loadIfInstalled(`${name}/utilities`) } as OtherPackage);
}

const CREDENTIAL_NAME = /(password|passphrase|secret|token|(private|secret|access|api)_?key)$/i;

/** For a type whose schema nobody here has. A text goes by its name, as a schema's author would have marked it. */
function markCredentials(value: unknown, ancestors: readonly unknown[], name = ""): unknown {
  if (typeof value === "string") return CREDENTIAL_NAME.test(name) ? pulumi.secret(value) : value;
  if (typeof value !== "object" || value === null || ancestors.includes(value)) return value;
  if (pulumi.Output.isInstance(value) || value instanceof Promise) {
    return pulumi.output(value).apply((known) => markCredentials(known, [], name));
  }
  const inner = [...ancestors, value];
  if (Array.isArray(value)) return value.map((item) => markCredentials(item, inner));
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, markCredentials(item, inner, key)]));
}

function prepareForeign(shape: Extract<Shape, { token: string }>, value: unknown, walk: Walk): unknown {
  const owner = otherPackage(shape.package);
  if (!owner) return walk.secrets ? markCredentials(value, walk.ancestors ?? []) : value;
  return owner.shapes[shape.token] ? owner.prepare(shape.token, value, { ...walk, defaults: false }) : value;
}

/** Fills in defaults and marks secrets inside a value. It waits only for the parts that are not known yet. */
export function prepare(shape: Shape, value: unknown, { defaults, secrets, ancestors = [] }: Walk): unknown {
  if (typeof value !== "object" || value === null || ancestors.includes(value)) return value;
  if (typeof shape === "object" && "token" in shape)
    return prepareForeign(shape, value, { defaults, secrets, ancestors });
  if (pulumi.Output.isInstance(value) || value instanceof Promise) {
    return pulumi.output(value).apply((known) => prepare(shape, known, { defaults, secrets }));
  }
  // As in Pulumi, defaults are not filled in below a list, a map or a union.
  const inner = { defaults: false, secrets, ancestors: [...ancestors, value] };
  if (typeof shape === "string" || "fields" in shape) {
    const fields = typeof shape === "string" ? loadShapes()[shape]! : shape.fields;
    return isRecord(value) ? prepareObject(fields, value, { ...inner, defaults }) : value;
  }
  if ("oneOf" in shape) return prepareUnion(shape, value, { ...inner, ancestors });
  if ("list" in shape) return Array.isArray(value) ? value.map((item) => prepare(shape.list, item, inner)) : value;
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, prepare(shape.map, item, inner)]));
}

/** The schema's fields alone, each under its exact name. */
export function pickFields(fields: readonly Field[], values: Values | undefined, walk: Walk): Values {
  const entries = fields.map(rulesOf).map((field) => {
    return [field.name, prepareField(field, readField(values, field.name), walk)];
  });
  return Object.fromEntries(entries) as Values;
}
