// A resource as Rego's `input`, in the shape that Pulumi's OPA bridge gives it.
import type { AnalyzeRequest, AnalyzerResource } from "@purlin/protocol/messages";
import { revealSecrets, toJson, UNKNOWN_TEXT, type JsonValue, type PropertyMap } from "@purlin/protocol/values";

export type Path = readonly (string | number)[];

/** Both go at the top of a resource's input, where a property and a fact may have the same name. */
export interface Subject {
  readonly properties: Readonly<Record<string, unknown>>;
  readonly facts: Readonly<Record<string, unknown>>;
}

export interface Reading {
  /** The shared names that stand for the fact. The others stand for the property. */
  readonly factsOnTop: readonly string[];
  readonly inputs: readonly object[];
}

function plainJson(properties: PropertyMap): Record<string, JsonValue> {
  return toJson(revealSecrets(properties), () => null) as Record<string, JsonValue>;
}

export function describeResource(resource: AnalyzeRequest, more: object = {}): Subject {
  const { type, urn, name, options, provider } = resource;
  const properties = plainJson(resource.properties);
  const { aliases, deleteBeforeReplaceDefined, deleteBeforeReplace, ...otherOptions } = options ?? {};
  const facts = {
    type,
    urn,
    name,
    properties,
    options: {
      ...otherOptions,
      aliasURNs: aliases,
      deleteBeforeReplace: deleteBeforeReplaceDefined ? deleteBeforeReplace : undefined,
    },
    provider: provider && { ...provider, properties: plainJson(provider.properties) },
    ...more,
  };
  return { properties, facts };
}

export function describeStack(resources: readonly AnalyzerResource[]): Subject[] {
  return resources.map((resource) => {
    const byProperty = Object.entries(resource.propertyDependencies).map(([key, { urns }]) => [key, urns]);
    const { dependencies } = resource;
    return describeResource(resource, { dependencies, propertyDependencies: Object.fromEntries(byProperty) });
  });
}

/** Each fact is also there with `__` in front, where nothing hides it. */
function inputOf({ properties, facts }: Subject, factsOnTop: readonly string[]): object {
  const prefixed = Object.entries(facts).map(([key, value]) => [`__${key}`, value]);
  const onTop = factsOnTop.map((key) => [key, facts[key]]);
  return { ...facts, ...properties, ...Object.fromEntries([...onTop, ...prefixed]) };
}

/** Every way to read the shared names among `words`. One rule may mean the fact `type` and the property `name`. */
export function* readingsOf(subjects: readonly Subject[], words: ReadonlySet<string>): Generator<Reading> {
  const shared = subjects.flatMap(({ properties, facts }) => {
    return Object.keys(facts).filter((name) => words.has(name) && Object.hasOwn(properties, name));
  });
  let choices: string[][] = [[]];
  for (const name of new Set(shared)) choices = [...choices, ...choices.map((chosen) => [...chosen, name])];
  for (const factsOnTop of choices)
    yield { factsOnTop, inputs: subjects.map((subject) => inputOf(subject, factsOnTop)) };
}

export function unknownPaths(value: unknown, path: Path = []): Path[] {
  if (value === UNKNOWN_TEXT) return [path];
  if (typeof value !== "object" || value === null) return [];
  const members = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return members.flatMap(([key, member]) => unknownPaths(member, [...path, key]));
}
