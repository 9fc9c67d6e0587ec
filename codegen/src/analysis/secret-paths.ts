import type { ObjectType, PackageModel, Property, Type } from "@purlin/schema";
import { objectOf, ObjectSearch } from "./object-search.js";
import { keyStep } from "./replace-paths.js";

/** Types that share types can have exponentially many paths. Past this many, the rest of a value is secret whole. */
const MOST_PATHS = 200;
const DEEPEST = 20;

/** The objects that hold a property marked `secret`, at any depth. */
export function markedHolders(search: ObjectSearch): Set<ObjectType> {
  return search.holdersOf(({ secret }) => secret, "anywhere");
}

/** The paths of the secrets below the top level of these outputs. Where a type holds itself, the inner one is secret whole. */
export function nestedSecretPaths(outputs: readonly Property[], holders: ReadonlySet<ObjectType>): string[] {
  const paths = new Set<string>();
  const visit = (type: Type, path: string, entered: readonly ObjectType[]): void => {
    if (type.kind === "array") return visit(type.element, `${path}[*]`, entered);
    if (type.kind === "map") return visit(type.element, `${path}.*`, entered);
    if (type.kind === "union") return type.members.forEach((member) => visit(member, path, entered));
    const object = objectOf(type);
    if (!object || !holders.has(object)) return;
    if (entered.includes(object) || entered.length > DEEPEST || paths.size > MOST_PATHS) return void paths.add(path);
    for (const { name, secret, type: inner } of object.properties) {
      if (secret) paths.add(path + keyStep(name, false));
      else visit(inner, path + keyStep(name, false), [...entered, object]);
    }
  };
  for (const { name, secret, type } of outputs) if (!secret) visit(type, keyStep(name, true), []);
  return [...paths];
}

/** Gives the names and paths of all the secret inputs and outputs of a resource type. */
export function secretPathFinder(model: PackageModel): (token: string) => string[] {
  const holders = markedHolders(new ObjectSearch(model));
  const resources = new Map(model.resources.map((resource) => [resource.token, resource]));
  return (token) => {
    const { inputs = [], outputs = [] } = resources.get(token) ?? {};
    const properties = [...inputs, ...outputs];
    const names = properties.filter(({ secret }) => secret).map(({ name }) => name);
    return [...new Set([...names, ...nestedSecretPaths(properties, holders)])];
  };
}
