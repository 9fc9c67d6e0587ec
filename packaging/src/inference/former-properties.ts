// A property with `@renamedFrom` stays in the schema under that name too, deprecated, so that programs keep compiling.
import { formerNamesOf, kitOptionsOf } from "@purlin/schema";
import type { ComplexTypeSpec, FunctionSpec, PackageSpec, PropertySpec, ResourceSpec } from "@purlin/schema";
import { withOptions, type Report } from "./kit-options.js";

type Properties = Record<string, PropertySpec>;

interface Shape {
  readonly properties?: Properties;
  readonly required?: string[];
}

function offeredNames(property: PropertySpec | undefined): readonly string[] {
  return (property && kitOptionsOf(property).renamedFrom) ?? [];
}

function checkNames(properties: Properties, owner: string, report: Report): void {
  const taken = new Set(Object.keys(properties));
  for (const [name, property] of Object.entries(properties)) {
    for (const former of formerNamesOf(property)) {
      if (taken.has(former)) {
        const fix = "Saved state could not tell them apart. Choose another name, or move the value with `upgrades`.";
        report(`The earlier name ${former} of ${name} is in use in ${owner}.`, fix);
      }
      taken.add(former);
    }
  }
}

function withCopies(properties: Properties): Properties {
  const copies = Object.entries(properties).flatMap(([name, property]) => {
    const { default: _, defaultInfo: __, language: ___, ...copy } = property;
    return offeredNames(property).map((former) => [former, { ...copy, deprecationMessage: `Use ${name}.` }] as const);
  });
  return { ...properties, ...Object.fromEntries(copies) };
}

/** Either name will do, so the schema requires neither, and the provider checks. */
function asInputs({ properties = {}, required = [] }: Shape): Required<Shape> {
  const renamed = required.filter((name) => offeredNames(properties[name]).length > 0);
  const marked = renamed.map((name) => [name, withOptions(properties[name]!, { required: true })] as const);
  return {
    properties: withCopies({ ...properties, ...Object.fromEntries(marked) }),
    required: required.filter((name) => !renamed.includes(name)),
  };
}

function asOutputs({ properties = {}, required = [] }: Shape): Required<Shape> {
  return {
    properties: withCopies(properties),
    required: required.flatMap((name) => [name, ...offeredNames(properties[name])]),
  };
}

function renameInResource(resource: ResourceSpec): ResourceSpec {
  const inputs = asInputs({ properties: resource.inputProperties, required: resource.requiredInputs });
  const withInputs = { ...resource, inputProperties: inputs.properties, requiredInputs: inputs.required };
  if (!resource.properties) return withInputs;
  // An output that is declared beside the input of its name is saved as one value with it.
  const outputs = Object.entries(resource.properties).map(([name, output]) => {
    const language = output.language ?? (resource.isComponent ? undefined : resource.inputProperties?.[name]?.language);
    return [name, { ...output, language }] as const;
  });
  return { ...withInputs, ...asOutputs({ ...resource, properties: Object.fromEntries(outputs) }) };
}

function renameInType(type: ComplexTypeSpec): ComplexTypeSpec {
  if ("enum" in type) return type;
  const inputs = asInputs(type);
  const outputs = asOutputs({ ...type, required: type.language?.nodejs?.requiredOutputs ?? type.required });
  if (inputs.required.length === outputs.required.length) return { ...type, ...inputs };
  return { ...type, ...inputs, language: { nodejs: { requiredOutputs: outputs.required } } };
}

function renameInFunction(member: FunctionSpec): FunctionSpec {
  const { inputs, outputs } = member;
  return {
    ...member,
    inputs: inputs && { ...inputs, ...asInputs(inputs) },
    outputs: outputs && "properties" in outputs ? { ...outputs, ...asOutputs(outputs) } : outputs,
  };
}

export function withFormerProperties(schema: PackageSpec, report: Report): PackageSpec {
  function section<Member>(
    members: Record<string, Member> = {},
    rename: (member: Member) => Member,
    listsOf: (member: Member) => unknown[],
  ): Record<string, Member> {
    for (const [token, member] of Object.entries(members)) {
      for (const properties of listsOf(member)) checkNames((properties ?? {}) as Properties, token, report);
    }
    return Object.fromEntries(Object.entries(members).map(([token, member]) => [token, rename(member)]));
  }
  const { config, provider } = schema;
  checkNames(config?.variables ?? {}, "the settings", report);
  const settings = asInputs({ properties: config?.variables, required: config?.defaults });
  return {
    ...schema,
    config: config && { variables: settings.properties, defaults: settings.required },
    provider: provider && renameInResource(provider),
    types: section(schema.types, renameInType, (type) => [(type as Shape).properties]),
    resources: section(schema.resources, renameInResource, (member) => [member.inputProperties, member.properties]),
    functions: section(schema.functions, renameInFunction, ({ inputs, outputs }) => {
      return [inputs?.properties, (outputs as Shape | undefined)?.properties];
    }),
  };
}
