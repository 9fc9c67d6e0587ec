// Programs see a renamed property under both names. The provider's code, and all that guards it, sees one.
import type { FunctionSchema, ObjectSchema, PackageSchema, ResourceSchema } from "./schema.js";

function currentObject({ properties, required = [] }: ObjectSchema): ObjectSchema {
  if (!properties) return {};
  const entries = Object.entries(properties);
  const former = new Set(entries.flatMap(([, { language }]) => language?.purlin?.renamedFrom ?? []));
  const requiredByTag = entries.filter(([, { language }]) => language?.purlin?.required).map(([name]) => name);
  return {
    properties: Object.fromEntries(entries.filter(([name]) => !former.has(name))),
    required: [...new Set([...required, ...requiredByTag])].filter((name) => !former.has(name)),
  };
}

function current<Type extends ObjectSchema | undefined>(type: Type): Type {
  return type && { ...type, ...currentObject(type) };
}

function currentResource(resource: ResourceSchema): ResourceSchema {
  const inputs = currentObject({ properties: resource.inputProperties, required: resource.requiredInputs });
  return { ...current(resource), inputProperties: inputs.properties, requiredInputs: inputs.required };
}

function currentFunction({ inputs, outputs, returnType }: FunctionSchema): FunctionSchema {
  return { inputs: current(inputs), outputs: current(outputs), returnType: current(returnType) };
}

function mapSection<Member>(
  section: Readonly<Record<string, Member>> | undefined,
  convert: (member: Member) => Member,
): Record<string, Member> {
  return Object.fromEntries(Object.entries(section ?? {}).map(([token, member]) => [token, convert(member)]));
}

export function withoutFormerNames(schema: PackageSchema): PackageSchema {
  const settings = currentObject({ properties: schema.config?.variables, required: schema.config?.defaults });
  return {
    ...schema,
    config: { variables: settings.properties, defaults: settings.required },
    types: mapSection(schema.types, current),
    resources: mapSection(schema.resources, currentResource),
    functions: mapSection(schema.functions, currentFunction),
  };
}
