// A provider's schema as a schema.json.
import type { FunctionSpec, PackageSpec, ParameterizationSpec, PropertySpec, ResourceSpec } from "@purlin/schema";
import { DocsPage } from "../docs/page.js";
import { memberDocs, type MemberDocs, type ProviderDocs } from "../docs/provider-docs.js";
import { takesFile } from "./file-fields.js";
import { isPlainId } from "./property-names.js";
import { selectMembers } from "./select.js";
import { isAutoNamed, isImplied, isInput } from "./shapes.js";
import type { Field, MemberSchema, ObjectShape, ProviderSchema } from "./shapes.js";
import { packageTokens, tokenName } from "./tokens.js";
import { isAlwaysSet, propertyNames, TypeTable } from "./type-specs.js";

export interface PackageIdentity {
  readonly name: string;
  readonly version: string;
  readonly parameterization: ParameterizationSpec;
  /** Keeps only these resources and data sources. */
  readonly only?: readonly string[];
  readonly docs?: ProviderDocs;
}

type Properties = ReadonlyMap<Field, PropertySpec>;

function pick(properties: Properties, wanted: (field: Field) => boolean): Record<string, PropertySpec> {
  const chosen = [...properties].filter(([field]) => wanted(field));
  return Object.fromEntries(chosen.map(([field, spec]) => [field.property, spec]));
}

/** An object type serves outputs too, so only a member's own inputs can say that they take an asset. */
function inputsOf(properties: Properties): Record<string, PropertySpec> {
  const widened = [...properties].map(([field, spec]): [Field, PropertySpec] => {
    return [field, takesFile(field) ? { ...spec, oneOf: [{ type: "string" }, { $ref: "pulumi.json#/Asset" }] } : spec];
  });
  return pick(new Map(widened), isInput);
}

function resourceSpec(
  name: string,
  { shape, deprecation }: MemberSchema,
  { description, page }: MemberDocs,
  table: TypeTable,
): ResourceSpec {
  const properties = table.declareMember(name, shape, page);
  const isOutput = (field: Field): boolean => !isPlainId(field) && !field.writeOnly;
  const outputs = pick(properties, isOutput);
  return {
    description,
    deprecationMessage: deprecation,
    properties: outputs,
    required: propertyNames(shape.fields.filter((field) => isOutput(field) && isAlwaysSet(field))),
    inputProperties: inputsOf(properties),
    requiredInputs: propertyNames(shape.fields.filter((field) => field.required && !isAutoNamed(field))),
    stateInputs: { type: "object", properties: outputs },
  };
}

function functionSpec(
  name: string,
  { shape, deprecation }: MemberSchema,
  { description, page }: MemberDocs,
  table: TypeTable,
): FunctionSpec {
  const properties = table.declareMember(name, shape, page);
  const required = propertyNames(shape.fields.filter((field) => field.required));
  return {
    description,
    deprecationMessage: deprecation,
    inputs: shape.fields.some(isInput) ? { type: "object", properties: inputsOf(properties), required } : undefined,
    outputs: {
      type: "object",
      properties: pick(properties, () => true),
      required: propertyNames(shape.fields.filter(isAlwaysSet)),
    },
  };
}

function settingsSpecs(
  settings: ObjectShape,
  { indexPage }: ProviderDocs,
  table: TypeTable,
): Pick<PackageSpec, "provider" | "config"> {
  const page = indexPage === undefined ? undefined : new DocsPage(indexPage, settings);
  const properties = table.declareMember("Provider", settings, page);
  // Settings of other types reach the engine as JSON text, so they would come back with the wrong type.
  const isOutput = (field: Field): boolean => field.shape.kind === "string" && !["id", "urn"].includes(field.property);
  return {
    config: { variables: pick(properties, isInput) },
    provider: {
      properties: pick(properties, isOutput),
      inputProperties: pick(properties, isInput),
      requiredInputs: propertyNames(settings.fields.filter((field) => field.required && !isImplied(field))),
    },
  };
}

export function toPackageSpec(schema: ProviderSchema, identity: PackageIdentity): PackageSpec {
  const { name, version, parameterization, only, docs = {} } = identity;
  const allTokens = packageTokens(name, schema);
  const tokens = only?.length ? selectMembers(allTokens, only) : allTokens;
  const table = new TypeTable(name);
  const settings = settingsSpecs(schema.settings, docs, table);
  const resources: Record<string, ResourceSpec> = {};
  for (const [token, typeName] of tokens.resources) {
    const member = schema.resource(typeName);
    const told = memberDocs(docs, member, { kind: "resources", token, prefix: tokens.prefix });
    resources[token] = resourceSpec(tokenName(token), member, told, table);
  }
  const functions: Record<string, FunctionSpec> = {};
  for (const [token, typeName] of tokens.dataSources) {
    const member = schema.dataSource(typeName);
    const told = memberDocs(docs, member, { kind: "data-sources", token, prefix: tokens.prefix });
    functions[token] = functionSpec(tokenName(token), member, told, table);
  }
  return {
    name,
    version,
    description: `The resources and data sources of the Terraform provider ${name}.`,
    meta: { moduleFormat: "(.*)(?:/[^/]*)" },
    language: { nodejs: { compatibility: "tfbridge20", respectSchemaVersion: true } },
    parameterization,
    ...settings,
    types: table.types,
    resources,
    functions,
  };
}
