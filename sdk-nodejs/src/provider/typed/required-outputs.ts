// A service may show a value only once. What the schema requires and an answer leaves out keeps its saved value.
import {
  formatPropertyPath,
  getProperty,
  isList,
  isMap,
  isSecret,
  makeSecret,
  setProperty,
} from "@purlin/protocol/values";
import type { PropertyMap, PropertyPath, PropertyValue } from "@purlin/protocol/values";
import { hasConstantsOf } from "./map-objects.js";
import { namedType, type ObjectSchema, type PackageSchema, type TypeSchema } from "./schema.js";
import { sameWhenRevealed } from "./secrets.js";

const IDENTIFYING_MEMBERS = ["id", "name"];

function isLeftOut(value: PropertyValue | undefined): value is null | undefined {
  return value === undefined || value === null;
}

function unwrap(value: PropertyValue): PropertyValue {
  return isSecret(value) ? value.value : value;
}

/** The members of a saved list or map. Those of a secret are secrets. */
function savedMembers(saved: PropertyValue): PropertyMap {
  const whole = unwrap(saved);
  if (!isList(whole) && !isMap(whole)) return {};
  const entries = Object.entries(whole).filter(([, member]) => !isLeftOut(member));
  return Object.fromEntries(entries.map(([key, member]) => [key, isSecret(saved) ? makeSecret(member) : member]));
}

/** Whether the saved item has all that the fresh one gives. */
function agrees(fresh: PropertyValue, saved: PropertyValue | undefined): boolean {
  if (isLeftOut(fresh)) return true;
  if (!isMap(fresh) && !isList(fresh)) return sameWhenRevealed(fresh, saved);
  const members = savedMembers(saved ?? null);
  return Object.entries(fresh).every(([key, member]) => agrees(member, getProperty(members, key)));
}

function identityOf(item: PropertyValue): PropertyMap | undefined {
  if (!isMap(item)) return undefined;
  const name = IDENTIFYING_MEMBERS.find((candidate) => !isLeftOut(getProperty(item, candidate)));
  return name === undefined ? undefined : { [name]: item[name]! };
}

function cannotPair(path: PropertyPath): Error {
  return new Error(
    `The provider left a required value out of ${formatPropertyPath(path)}, and nothing tells which saved item that is. ` +
      "It must return the value, or give each item an `id` or a `name`.",
  );
}

export class RequiredOutputs {
  readonly #schema: PackageSchema;

  constructor(schema: PackageSchema) {
    this.#schema = schema;
  }

  /** Returns `fresh` itself when it lacks nothing. Throws if a saved value would be lost. */
  complete(type: ObjectSchema, fresh: PropertyMap, saved: PropertyValue, path: PropertyPath = []): PropertyMap {
    const before = savedMembers(saved);
    return withMembers(fresh, Object.keys(type.properties ?? {}), (name, given) => {
      const kept = getProperty(before, name);
      if (kept === undefined) return given;
      if (isLeftOut(given)) return type.required?.includes(name) ? kept : given;
      return this.#completeValue(type.properties![name]!, given, kept, [...path, name]);
    });
  }

  #completeValue(type: TypeSchema, fresh: PropertyValue, saved: PropertyValue, path: PropertyPath): PropertyValue {
    if (isList(fresh)) {
      const itemType = (type.oneOf ?? [type]).find(({ items }) => items)?.items;
      return itemType ? this.#completeList(itemType, fresh, Object.values(savedMembers(saved)), path) : fresh;
    }
    if (!isMap(fresh)) return fresh;
    const chosen = type.oneOf ? this.#choiceFor(type.oneOf, fresh, unwrap(saved)) : type;
    const named = chosen && namedType(this.#schema, chosen);
    if (named) return this.complete(named, fresh, saved, path);
    const memberType = chosen?.additionalProperties;
    if (!memberType) return fresh;
    const before = savedMembers(saved);
    return withMembers(fresh, Object.keys(fresh), (key, given) => {
      return this.#completeValue(memberType, given!, getProperty(before, key) ?? null, [...path, key]);
    });
  }

  /** The choice of a union that both values are of. One that has changed its kind inherits nothing. */
  #choiceFor(choices: readonly TypeSchema[], fresh: PropertyMap, saved: PropertyValue): TypeSchema | undefined {
    const isOf = (choice: TypeSchema, value: PropertyValue): boolean => {
      const named = namedType(this.#schema, choice);
      if (!named?.properties) return choice.additionalProperties !== undefined;
      const isTagged = Object.values(named.properties).some((property) => property.const !== undefined);
      if (isTagged) return hasConstantsOf(named, value);
      return isMap(value) && Object.keys(value).every((key) => Object.hasOwn(named.properties!, key));
    };
    return choices.find((choice) => isOf(choice, fresh) && isOf(choice, saved));
  }

  /** Items are not paired by position: after a reordering, that would give one item the key of another. */
  #completeList(
    type: TypeSchema,
    fresh: readonly PropertyValue[],
    saved: readonly PropertyValue[],
    path: PropertyPath,
  ): PropertyValue {
    const unpaired = new Set(saved.keys());
    const take = (pattern: PropertyValue): PropertyValue | undefined => {
      for (const index of unpaired) {
        if (agrees(pattern, saved[index]) && unpaired.delete(index)) return saved[index];
      }
      return undefined;
    };
    const partners = fresh.map((item) => (isMap(item) || isList(item) ? take(identityOf(item) ?? item) : null));
    const items = fresh.map((item, index) => {
      const from = (partner: PropertyValue): PropertyValue =>
        this.#completeValue(type, item, partner, [...path, index]);
      const partner = partners[index];
      if (partner !== undefined) return from(partner);
      if (identityOf(item)) return item;
      if (fresh.length === 1 && saved.length === 1) return from(saved[0]!);
      if ([...unpaired].some((other) => from(saved[other]!) !== item)) throw cannotPair([...path, index]);
      return item;
    });
    return items.every((item, index) => item === fresh[index]) ? fresh : items;
  }
}

/** A copy only if `change` gives some member another value. */
function withMembers(
  map: PropertyMap,
  names: readonly string[],
  change: (name: string, given: PropertyValue | undefined) => PropertyValue | undefined,
): PropertyMap {
  let changed: Record<string, PropertyValue> | undefined;
  for (const name of names) {
    const given = getProperty(map, name);
    const value = change(name, given);
    if (value !== given && value !== undefined) setProperty((changed ??= { ...map }), name, value);
  }
  return changed ?? map;
}
