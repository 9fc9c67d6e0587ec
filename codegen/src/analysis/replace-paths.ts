import { describeType, type ObjectType, type Property, type Resource, type Type } from "@purlin/schema";
import { UserError } from "../error-codes.js";
import { objectOf, type ObjectSearch } from "./object-search.js";

// Types that share types can have exponentially many paths.
const MOST_STEPS = 100_000;
const DEEPEST = 200;

export function keyStep(name: string, isFirst: boolean): string {
  const dot = isFirst ? "" : ".";
  return /^[^.["\]*]+$/.test(name) ? dot + name : `["${name.replaceAll('"', '\\"')}"]`;
}

function pathStep({ name, type }: Property, isFirst: boolean): string {
  const key = keyStep(name, isFirst);
  if (type.kind === "array") return `${key}[*]`;
  return type.kind === "map" ? `${key}.*` : key;
}

function innermost(type: Type): Type {
  return type.kind === "array" || type.kind === "map" ? innermost(type.element) : type;
}

/** The objects that hold a property marked `replaceOnChanges`, at any depth. */
export function replacementHolders(search: ObjectSearch): Set<ObjectType> {
  return search.holdersOf(({ replaceOnChanges }) => replaceOnChanges, "anywhere");
}

/** The property paths that the schema marks `replaceOnChanges`. A type that holds itself is entered once. */
export function replacePaths(resource: Resource, holders: ReadonlySet<ObjectType>): string[] {
  const paths: string[] = [];
  const entered = new Set<string>();
  let steps = 0;
  const visit = (properties: readonly Property[], prefix: string): void => {
    if (++steps > MOST_STEPS || entered.size > DEEPEST) {
      throw new UserError(`The "replaceOnChanges" paths of "${resource.token}" are too many or too deep to list.`, {
        code: "codegen/limit",
        fix: 'Put "replaceOnChanges" on a property nearer to the resource.',
      });
    }
    for (const property of properties) {
      const object = objectOf(innermost(property.type));
      if (property.replaceOnChanges) {
        paths.push(prefix + pathStep(property, prefix === ""));
      } else if (object && holders.has(object)) {
        const key = `${describeType(property.type)} ${property.required}`;
        if (entered.has(key)) continue;
        entered.add(key);
        visit(object.properties, prefix + pathStep(property, prefix === ""));
        entered.delete(key);
      }
    }
  };
  visit(resource.outputs, "");
  return paths;
}
