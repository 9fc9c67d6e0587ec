// Compares old and new inputs, and reads from the schema which differences replace a resource.
import { getProperty, isList, isMap, isUnknown, revealSecrets, valuesEqual } from "@purlin/protocol/values";
import type { PropertyMap, PropertyValue } from "@purlin/protocol/values";
import { namedType, type PackageSchema, type Properties, type PropertySchema } from "./schema.js";
import { sameWhenRevealed } from "./secrets.js";

type Maybe = PropertyValue | undefined;

export function inputNames(...inputs: readonly PropertyMap[]): string[] {
  return [...new Set(inputs.flatMap((map) => Object.keys(map)))].filter((name) => !name.startsWith("__"));
}

export function changedInputs(olds: PropertyMap, news: PropertyMap): string[] {
  return inputNames(olds, news).filter((name) => !sameWhenRevealed(getProperty(olds, name), getProperty(news, name)));
}

/** Inputs that only became secret, or stopped being so. */
export function remarkedInputs(olds: PropertyMap, news: PropertyMap): string[] {
  return inputNames(olds, news).filter((name) => {
    const [before, after] = [getProperty(olds, name), getProperty(news, name)];
    return !valuesEqual(before, after) && sameWhenRevealed(before, after);
  });
}

function membersOf(value: Maybe): PropertyMap {
  if (isList(value)) return Object.fromEntries(value.entries());
  return isMap(value) ? value : {};
}

function needsReplacement(
  schema: PackageSchema,
  type: PropertySchema | undefined,
  before: Maybe,
  after: Maybe,
): boolean {
  if (!type || valuesEqual(before, after)) return false;
  if (type.willReplaceOnChanges || type.replaceOnChanges) return true;
  if (type.oneOf) return type.oneOf.some((choice) => needsReplacement(schema, choice, before, after));
  const properties = namedType(schema, type)?.properties;
  const [olds, news] = [membersOf(before), membersOf(after)];
  return inputNames(olds, news).some((key) => {
    const memberType = properties ? getProperty(properties, key) : (type.items ?? type.additionalProperties);
    return needsReplacement(
      schema,
      memberType,
      getProperty(olds, key),
      isUnknown(after) ? after : getProperty(news, key),
    );
  });
}

export function replacingInputs(
  schema: PackageSchema,
  properties: Properties,
  olds: PropertyMap,
  news: PropertyMap,
): string[] {
  return changedInputs(olds, news).filter((name) => {
    const [before, after] = [olds, news].map((inputs) => revealSecrets(getProperty(inputs, name) ?? null));
    return needsReplacement(schema, getProperty(properties, name), before, after);
  });
}
