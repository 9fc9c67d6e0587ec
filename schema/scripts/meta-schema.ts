// The JSON Schema of a provider schema. It checks the kind of each value; the binder checks what they mean.
import type { SchemaObject } from "ajv";

const text = { type: "string" };
const flag = { type: "boolean" };
const constant = { type: ["string", "number", "boolean"] };
const anyObject = { type: "object" };
const anything = {};

const ref = (name: string): SchemaObject => ({ $ref: name });
const listOf = (items: SchemaObject): SchemaObject => ({ type: "array", items });
const mapOf = (values: SchemaObject): SchemaObject => ({ type: "object", additionalProperties: values });
const open = (properties: Record<string, SchemaObject>): SchemaObject => ({ type: "object", properties });
const record = (properties: Record<string, SchemaObject>): SchemaObject => ({
  ...open(properties),
  additionalProperties: false,
});

const texts = listOf(text);

const typeKeys = {
  type: text,
  $ref: text,
  items: ref("type"),
  additionalProperties: ref("type"),
  oneOf: listOf(ref("type")),
  discriminator: record({ propertyName: text, mapping: mapOf(text) }),
  plain: flag,
  description: text,
};

const propertyKeys = {
  ...typeKeys,
  const: constant,
  default: constant,
  defaultInfo: record({ environment: texts, language: anyObject }),
  deprecationMessage: text,
  language: anyObject,
  secret: flag,
  replaceOnChanges: flag,
  willReplaceOnChanges: flag,
};

const overlayKeys = { isOverlay: flag, overlaySupportedLanguages: texts };

const objectKeys = {
  ...overlayKeys,
  type: text,
  description: text,
  properties: mapOf(ref("property")),
  required: texts,
  plain: anything,
  language: open({ nodejs: open({ requiredInputs: texts, requiredOutputs: texts }) }),
};

const enumValue = record({ name: text, description: text, value: constant, deprecationMessage: text });

const resourceKeys = {
  ...objectKeys,
  inputProperties: mapOf(ref("property")),
  requiredInputs: texts,
  plainInputs: anything,
  stateInputs: ref("object"),
  listInputs: ref("object"),
  aliases: listOf({ type: ["object", "string"], properties: { type: text } }),
  deprecationMessage: text,
  isComponent: flag,
  methods: mapOf(text),
};

const functionKeys = {
  ...overlayKeys,
  description: text,
  inputs: ref("object"),
  multiArgumentInputs: texts,
  outputs: ref("result"),
  returnType: ref("result"),
  deprecationMessage: text,
  language: anyObject,
  plain: flag,
};

const nodeOptions = open({
  packageName: text,
  packageDescription: text,
  readme: text,
  dependencies: mapOf(text),
  devDependencies: mapOf(text),
  peerDependencies: mapOf(text),
  resolutions: mapOf(text),
  moduleToPackage: mapOf(text),
  compatibility: text,
  disableUnionOutputTypes: flag,
  providerNameToModuleName: mapOf(text),
  liftSingleValueMethodReturns: flag,
  respectSchemaVersion: flag,
});

const parameterization = record({ baseProvider: open({ name: text, version: text }), parameter: text });

const dependency = open({
  name: text,
  version: text,
  pluginDownloadURL: text,
  parameterization: open({ name: text, version: text, value: text }),
});

// Members are validated one at a time: ajv's time grows with the square of the errors of one call.
const packageKeys = {
  $schema: anything,
  name: text,
  displayName: text,
  version: text,
  description: text,
  keywords: texts,
  homepage: text,
  license: text,
  attribution: text,
  repository: text,
  logoUrl: text,
  pluginDownloadURL: text,
  publisher: text,
  namespace: text,
  meta: record({ moduleFormat: text, supportPack: flag }),
  allowedPackageNames: texts,
  language: open({ nodejs: nodeOptions }),
  config: record({ variables: mapOf(ref("property")), defaults: texts }),
  provider: ref("resource"),
  types: anyObject,
  resources: anyObject,
  functions: anyObject,
  dependencies: listOf(dependency),
  parameterization,
  extensionParameterization: parameterization,
};

export const definitions: Record<string, SchemaObject> = {
  type: record(typeKeys),
  property: record(propertyKeys),
  object: record(objectKeys),
  result: record({ ...objectKeys, ...typeKeys }),
  namedType: record({ ...objectKeys, enum: listOf(enumValue) }),
  resource: record(resourceKeys),
  function: record(functionKeys),
  package: record(packageKeys),
};
