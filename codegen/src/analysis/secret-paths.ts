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

export type Step = { readonly kind: "field"; readonly name: string } | { readonly kind: "array" | "map" };

type Start = readonly [type: Type, path: readonly Step[]];

function pathText(path: readonly Step[]): string {
  const texts = path.map((step, index) => {
    if (step.kind === "field") return keyStep(step.name, index === 0);
    return step.kind === "array" ? "[*]" : ".*";
  });
  return texts.join("");
}

/** Where a type holds itself, the inner one is secret whole. The keys are the paths as text. */
function secretsFrom(starts: readonly Start[], holders: ReadonlySet<ObjectType>): Map<string, Step[]> {
  const paths = new Map<string, Step[]>();
  const add = (path: readonly Step[]): void => void paths.set(pathText(path), [...path]);
  const visit = (type: Type, path: readonly Step[], entered: readonly ObjectType[]): void => {
    if (type.kind === "array" || type.kind === "map")
      return visit(type.element, [...path, { kind: type.kind }], entered);
    if (type.kind === "union") return type.members.forEach((member) => visit(member, path, entered));
    const object = objectOf(type);
    if (!object || !holders.has(object)) return;
    if (entered.includes(object) || entered.length > DEEPEST || paths.size > MOST_PATHS) return add(path);
    for (const { name, secret, type: inner } of object.properties) {
      if (secret) add([...path, { kind: "field", name }]);
      else visit(inner, [...path, { kind: "field", name }], [...entered, object]);
    }
  };
  for (const [type, path] of starts) visit(type, path, []);
  return paths;
}

/** The ways to the secrets inside a value of this type. */
export function secretStepsIn(type: Type, holders: ReadonlySet<ObjectType>): Step[][] {
  return holders.size === 0 ? [] : [...secretsFrom([[type, []]], holders).values()];
}

/** The paths of the secrets below the top level of these outputs. */
export function nestedSecretPaths(outputs: readonly Property[], holders: ReadonlySet<ObjectType>): string[] {
  const open = outputs.filter(({ secret }) => !secret);
  const starts = open.map(({ name, type }): Start => [type, [{ kind: "field", name }]]);
  return [...secretsFrom(starts, holders).keys()];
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
