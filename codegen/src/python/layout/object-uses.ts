// Which forms of each object a package needs. Pulumi's generator names the classes by the same facts.
import { allMethods, allResources, walkProperties } from "@purlin/schema";
import type { InlineObject, ObjectType, PackageModel, Property, ProviderFunction } from "@purlin/schema";
import { objectOf } from "../../analysis/object-search.js";
import { offeredOutputs } from "../../analysis/provider-settings.js";
import type { Form } from "../../analysis/type-uses.js";
import { className } from "../identifiers.js";
import type { PythonOptions } from "../options.js";

export interface ObjectUses extends Readonly<Record<Form, ReadonlySet<ObjectType>>> {
  /** In the arguments or the result of a function or a method. */
  readonly inFunctions: ReadonlySet<ObjectType>;
}

export interface NamingFacts extends Pick<ObjectUses, "inFunctions"> {
  /** As `MODULE:Name`, each object whose input class is `NameArgs`. */
  readonly argsClasses: ReadonlySet<string>;
}

type PropertyLists = readonly (readonly Property[] | undefined)[];

/** The object whose fields a result has, which may be of another package. */
export function resultFields({ result }: ProviderFunction): InlineObject | undefined {
  return result?.kind === "inline" ? result.object : result && objectOf(result.type);
}

function reachedFrom(lists: PropertyLists): Set<ObjectType> {
  const objects = new Set<ObjectType>();
  const visit = (properties: readonly Property[] | undefined): void => {
    walkProperties(properties, (leaf) => {
      if (leaf.kind === "object") objects.add(leaf.target);
    });
  };
  lists.forEach(visit);
  // The set grows while it is walked.
  for (const { properties } of objects) visit(properties);
  return objects;
}

export function objectUses(model: PackageModel): ObjectUses {
  const resources = allResources(model);
  const methods = allMethods(model);
  const functions = [...model.functions, ...methods];
  const inputsOf = ({ inputs }: ProviderFunction): readonly Property[] | undefined => inputs?.properties;
  const results = functions.map((member) => resultFields(member)?.properties);
  return {
    args: reachedFrom([
      ...resources.flatMap(({ inputs, state }) => [inputs, state?.properties]),
      ...methods.map(inputsOf),
    ]),
    plain: reachedFrom(functions.map(inputsOf)),
    output: reachedFrom([model.config, ...resources.map(offeredOutputs), ...results]),
    inFunctions: reachedFrom([...functions.map(inputsOf), ...results]),
  };
}

export function namingFacts({ args, plain, inFunctions }: ObjectUses, { compatibility }: PythonOptions): NamingFacts {
  const objects = [...args, ...(compatibility ? plain : [])];
  return { inFunctions, argsClasses: new Set(objects.map(({ module, name }) => `${module}:${className(name)}`)) };
}
