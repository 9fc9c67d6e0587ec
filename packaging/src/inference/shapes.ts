// How one TypeScript object type reads as inputs, and as outputs.
import type { ObjectTypeSpec, PropertySpec } from "@purlin/schema";
import { withOptions } from "./kit-options.js";
import type { Shape } from "./types.js";

/** A default makes a property optional for the user, though the provider's code always gets it. */
export function requiredOfUser({ properties, required }: Shape): string[] {
  return required.filter((name) => properties[name]?.default === undefined && !properties[name]?.defaultInfo);
}

/** One type serves both sides. What comes back has its defaults, as it is the provider's own value. */
export function asObjectType(shape: Shape): ObjectTypeSpec {
  const required = requiredOfUser(shape);
  if (required.length === shape.required.length) return shape;
  const properties = { ...shape.properties };
  for (const name of shape.required) {
    // The environment may lack it, so the provider still checks.
    const restsOnEnvironment = !required.includes(name) && properties[name]!.default === undefined;
    if (restsOnEnvironment) properties[name] = withOptions(properties[name]!, { required: true });
  }
  return { properties, required, language: { nodejs: { requiredOutputs: shape.required } } };
}

function asOutput(property: PropertySpec): PropertySpec {
  const { default: _, defaultInfo: __, willReplaceOnChanges: ___, ...output } = property;
  return output;
}

/** Every input of a resource is an output too. */
export function withInputs(outputs: Shape, inputs: Shape): Shape {
  const properties = Object.entries({ ...inputs.properties, ...outputs.properties }).map(([name, property]) => {
    const input = inputs.properties[name];
    const description = property.description ?? input?.description;
    return [name, { ...asOutput(property), description, secret: property.secret ?? input?.secret }] as const;
  });
  const defaulted = Object.keys(inputs.properties).filter((name) => inputs.properties[name]?.default !== undefined);
  return {
    properties: Object.fromEntries(properties),
    required: [...new Set([...inputs.required, ...defaulted, ...outputs.required])],
  };
}
