import type { ObjectType, PackageModel, Property, ProviderFunction, Type } from "./model.js";

/** The tokens of the object types that programs write, and of those that they read. */
export interface Usage {
  readonly inputs: ReadonlySet<string>;
  readonly outputs: ReadonlySet<string>;
}

function reachable(types: readonly Type[]): Set<string> {
  const objects = new Set<ObjectType>();
  const visit = (type: Type): void => {
    if (type.kind === "object") objects.add(type.target);
    else if (type.kind === "union") type.members.forEach(visit);
    else if ("element" in type) visit(type.element);
  };
  types.forEach(visit);
  // The set grows while it is walked.
  for (const { properties } of objects) typesOf(properties).forEach(visit);
  return new Set(Array.from(objects, ({ token }) => token));
}

function typesOf(properties: readonly Property[] = []): Type[] {
  return properties.map(({ type }) => type);
}

function resultTypes({ result }: ProviderFunction): Type[] {
  if (!result) return [];
  return result.kind === "inline" ? typesOf(result.object.properties) : [result.type];
}

export function usageOf({ resources, provider, functions, config }: PackageModel): Usage {
  const classes = provider ? [provider, ...resources] : resources;
  const callables = [...functions, ...classes.flatMap(({ methods }) => methods.map((method) => method.function))];
  return {
    inputs: reachable([
      ...typesOf(config),
      ...classes.flatMap(({ inputs, state }) => [...typesOf(inputs), ...typesOf(state?.properties)]),
      ...callables.flatMap(({ inputs }) => typesOf(inputs?.properties)),
    ]),
    outputs: reachable([
      ...typesOf(config),
      ...classes.flatMap(({ outputs }) => typesOf(outputs)),
      ...callables.flatMap(resultTypes),
    ]),
  };
}
