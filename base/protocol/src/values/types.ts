import type { Urn } from "../urn.js";

/** A resource's input or output, as it travels between programs, the engine, providers and state. Never mutated. */
export type PropertyValue = null | boolean | number | string | readonly PropertyValue[] | PropertyMap | SpecialValue;

/** Any key may occur, so read with `getProperty` and write with `setProperty` where the key is not ours. */
export interface PropertyMap {
  readonly [key: string]: PropertyValue;
}

export type SpecialValue = Unknown | Secret | Asset | Archive | ResourceReference | OutputValue;

/** Deeper values are refused, well before they could overflow the call stack. */
export const MAX_VALUE_DEPTH = 500;

// A marker instead of `instanceof`, so that two copies of this package agree.
const KIND: unique symbol = Symbol.for("purlin.value.kind");

/** A value that a preview cannot know. `UNKNOWN` is the only one. */
export class Unknown {
  get [KIND](): "unknown" {
    return "unknown";
  }
}

export const UNKNOWN: Unknown = new Unknown();

export class Secret {
  constructor(readonly value: PropertyValue) {}

  get [KIND](): "secret" {
    return "secret";
  }

  /** Plain JSON would hold the secret in the clear, with nothing to mark it. */
  toJSON(): never {
    throw new Error("A secret cannot be written as plain JSON. Encrypt, mask or reveal it first.");
  }

  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return "[secret]";
  }
}

type Source = "hash" | "path" | "uri";

/** Has one of `text`, `path` and `uri`. With none, it is the empty text, or only its hash was kept. */
export class Asset {
  readonly hash: string | undefined;
  readonly text: string | undefined;
  readonly path: string | undefined;
  readonly uri: string | undefined;

  constructor(fields: Partial<Pick<Asset, Source | "text">>) {
    this.hash = fields.hash;
    this.text = fields.text;
    this.path = fields.path;
    this.uri = fields.uri;
  }

  get [KIND](): "asset" {
    return "asset";
  }
}

/** Has one of `assets`, `path` and `uri`. */
export class Archive {
  readonly hash: string | undefined;
  readonly assets: Readonly<Record<string, Asset | Archive>> | undefined;
  readonly path: string | undefined;
  readonly uri: string | undefined;

  constructor(fields: Partial<Pick<Archive, Source | "assets">>) {
    this.hash = fields.hash;
    this.assets = fields.assets;
    this.path = fields.path;
    this.uri = fields.uri;
  }

  get [KIND](): "archive" {
    return "archive";
  }
}

export class ResourceReference {
  /** A component has no `id`. */
  constructor(
    readonly urn: Urn,
    readonly id?: string | Unknown,
    readonly packageVersion?: string,
  ) {}

  get [KIND](): "resource" {
    return "resource";
  }
}

/** A value with its dependencies, as components and transforms exchange them. `value` may be `UNKNOWN`. */
export class OutputValue {
  constructor(
    readonly value: PropertyValue,
    readonly secret: boolean = false,
    readonly dependencies: readonly Urn[] = [],
  ) {}

  get [KIND](): "output" {
    return "output";
  }
}

type SpecialKind = SpecialValue[typeof KIND];
export type ValueKind = "null" | "boolean" | "number" | "string" | "list" | "map" | SpecialKind;

function specialKind(value: unknown): SpecialKind | undefined {
  return typeof value === "object" && value !== null ? (value as Partial<SpecialValue>)[KIND] : undefined;
}

export function kindOf(value: PropertyValue): ValueKind {
  if (value === null) return "null";
  if (typeof value !== "object") return typeof value as "boolean" | "number" | "string";
  return Array.isArray(value) ? "list" : (specialKind(value) ?? "map");
}

type MaybeValue = PropertyValue | undefined;

export const isSpecial = (value: unknown): value is SpecialValue => specialKind(value) !== undefined;
export const isUnknown = (value: unknown): value is Unknown => specialKind(value) === "unknown";
export const isSecret = (value: unknown): value is Secret => specialKind(value) === "secret";
export const isAsset = (value: unknown): value is Asset => specialKind(value) === "asset";
export const isArchive = (value: unknown): value is Archive => specialKind(value) === "archive";
export const isResourceReference = (value: unknown): value is ResourceReference => specialKind(value) === "resource";
export const isOutputValue = (value: unknown): value is OutputValue => specialKind(value) === "output";
export const isList = (value: MaybeValue): value is readonly PropertyValue[] => Array.isArray(value);
export const isMap = (value: MaybeValue): value is PropertyMap => value !== undefined && kindOf(value) === "map";

/** Marks a value as secret, once. */
export function makeSecret(value: PropertyValue): Secret {
  return isSecret(value) ? value : new Secret(value);
}

/** Does not find `constructor` or `toString` on the prototype. */
export function getProperty<T>(map: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(map, key) ? map[key] : undefined;
}

/** Treats `__proto__` as a key like any other. */
export function setProperty<T>(map: Record<string, T>, key: string, value: T): void {
  if (key === "__proto__")
    Object.defineProperty(map, key, { value, enumerable: true, writable: true, configurable: true });
  else map[key] = value;
}
