// Where Go declares a property otherwise than the schema does.
import { stronglyConnected, type ObjectType, type PackageModel, type Property, type Resource } from "@purlin/schema";

function takingOutputs(property: Property): Property {
  return property.type.plain ? { ...property, type: { ...property.type, plain: false } } : property;
}

/** Only an Output can be a secret. */
export function inputsOf({ inputs }: Resource): Property[] {
  return inputs.map((input) => (input.secret ? takingOutputs(input) : input));
}

export function stateOf({ state }: Resource): Property[] {
  return (state?.properties ?? []).map((input) => (input.required || input.secret ? takingOutputs(input) : input));
}

function requiredObject({ required, type }: Property): ObjectType[] {
  return required && type.kind === "object" ? [type.target] : [];
}

/** A struct cannot hold itself, so these required properties are pointers. */
export function cyclicProperties({ objects }: PackageModel): Set<Property> {
  const cyclic = new Set<Property>();
  for (const group of stronglyConnected(objects, ({ properties }) => properties.flatMap(requiredObject))) {
    const members = new Set(group);
    for (const property of group.flatMap(({ properties }) => properties)) {
      if (requiredObject(property).some((target) => members.has(target))) cyclic.add(property);
    }
  }
  return cyclic;
}
