import type { UrnList } from "@purlin/protocol/messages";
import type { Urn } from "@purlin/protocol/urn";
import { getProperty, isOutputValue, OutputValue, someSpecial } from "@purlin/protocol/values";
import type { PropertyMap, PropertyValue } from "@purlin/protocol/values";

/** The resources that each property comes from. */
export type PropertyDependencies = Readonly<Record<string, UrnList>>;

export function distinct(urns: readonly string[]): Urn[] {
  return [...new Set(urns)].sort() as Urn[];
}

function dependenciesInside(value: PropertyValue): string[] {
  const urns: string[] = [];
  someSpecial(value, (item) => {
    for (const urn of isOutputValue(item) ? item.dependencies : []) urns.push(urn);
    return false;
  });
  return urns;
}

/** Adds what the output values inside each property say. Properties that depend on nothing are left out. */
export function collectDependencies(
  properties: PropertyMap,
  declared: PropertyDependencies,
): Record<string, { urns: Urn[] }> {
  const all = Object.keys({ ...declared, ...properties }).map((key): [string, { urns: Urn[] }] => {
    const inside = dependenciesInside(getProperty(properties, key) ?? null);
    return [key, { urns: distinct([...(getProperty(declared, key)?.urns ?? []), ...inside]) }];
  });
  return Object.fromEntries(all.filter(([, { urns }]) => urns.length > 0));
}

/** Providers of components expect a list for each property, even an empty one. */
export function forEveryProperty(properties: PropertyMap, known: PropertyDependencies): PropertyDependencies {
  const empty = Object.keys(properties).map((key): [string, { urns: Urn[] }] => [key, { urns: [] }]);
  return { ...Object.fromEntries(empty), ...known };
}

/** Puts each property's dependencies inside its value, so that they follow it through a transform. */
export function embedDependencies(properties: PropertyMap, declared: PropertyDependencies): PropertyMap {
  const embedded = Object.entries(properties).map(([key, value]): [string, PropertyValue] => {
    const urns = getProperty(declared, key)?.urns ?? [];
    const inside = new Set(dependenciesInside(value));
    if (urns.every((urn) => inside.has(urn))) return [key, value];
    const output = isOutputValue(value) ? value : new OutputValue(value);
    return [key, new OutputValue(output.value, output.secret, distinct([...output.dependencies, ...urns]))];
  });
  return Object.fromEntries(embedded);
}
