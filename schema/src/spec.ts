// A provider's schema.json as it is written. `bindSchema` turns it into the checked model of model.ts.

export type PrimitiveName = "boolean" | "integer" | "number" | "string";
export type Constant = boolean | number | string;
export type Languages<NodeOptions> = { nodejs?: NodeOptions } & Record<string, unknown>;

export interface TypeSpec {
  type?: PrimitiveName | "array" | "object";
  /** `#/types/TOKEN`, `#/resources/TOKEN`, `#/provider`, `pulumi.json#/Any` or `/NAME/vX.Y.Z/schema.json#/...`. */
  $ref?: string;
  items?: TypeSpec;
  /** The values of a map. They are strings when this is left out. */
  additionalProperties?: TypeSpec;
  oneOf?: TypeSpec[];
  discriminator?: { propertyName: string; mapping?: Record<string, string> };
  /** The value cannot be an Output or a promise. */
  plain?: boolean;
}

export interface PropertySpec extends TypeSpec {
  description?: string;
  const?: Constant;
  default?: Constant;
  defaultInfo?: { environment: string[]; language?: Record<string, unknown> };
  deprecationMessage?: string;
  language?: Record<string, unknown>;
  secret?: boolean;
  /** The SDK asks the engine to replace the resource when this changes. */
  replaceOnChanges?: boolean;
  /** A note for readers: the provider replaces the resource when this changes. */
  willReplaceOnChanges?: boolean;
}

export interface ObjectTypeSpec {
  type?: "object";
  description?: string;
  properties?: Record<string, PropertySpec>;
  required?: string[];
  language?: Languages<{ requiredInputs?: string[]; requiredOutputs?: string[] }>;
  /** The provider's authors write this member by hand, so it is not generated. */
  isOverlay?: boolean;
  overlaySupportedLanguages?: string[];
}

export interface EnumValueSpec {
  name?: string;
  description?: string;
  value: Constant;
  deprecationMessage?: string;
}

export interface EnumTypeSpec {
  type: PrimitiveName;
  description?: string;
  enum: EnumValueSpec[];
  language?: Record<string, unknown>;
  isOverlay?: boolean;
  overlaySupportedLanguages?: string[];
}

export type ComplexTypeSpec = ObjectTypeSpec | EnumTypeSpec;

export interface ResourceSpec extends ObjectTypeSpec {
  inputProperties?: Record<string, PropertySpec>;
  requiredInputs?: string[];
  stateInputs?: ObjectTypeSpec;
  listInputs?: ObjectTypeSpec;
  aliases?: (string | { type?: string })[];
  deprecationMessage?: string;
  isComponent?: boolean;
  /** Function tokens by method name. */
  methods?: Record<string, string>;
}

/** An object with `properties` is a result declared in place. Anything else is a single value. */
export type ReturnTypeSpec = (ObjectTypeSpec & { plain?: boolean }) | TypeSpec;

export interface FunctionSpec {
  description?: string;
  inputs?: ObjectTypeSpec;
  multiArgumentInputs?: string[];
  outputs?: ReturnTypeSpec;
  /** Another name for `outputs`. */
  returnType?: ReturnTypeSpec;
  deprecationMessage?: string;
  language?: Record<string, unknown>;
  isOverlay?: boolean;
  overlaySupportedLanguages?: string[];
  /** When false, only the Output form is generated. */
  plain?: boolean;
}

export interface NodeOptionsSpec {
  packageName?: string;
  packageDescription?: string;
  readme?: string;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
  resolutions?: Record<string, string>;
  moduleToPackage?: Record<string, string>;
  /** `tfbridge20` and `kubernetes20` leave the `Args` suffix off input types. */
  compatibility?: string;
  disableUnionOutputTypes?: boolean;
  providerNameToModuleName?: Record<string, string>;
  liftSingleValueMethodReturns?: boolean;
  respectSchemaVersion?: boolean;
}

export interface ParameterizationSpec {
  baseProvider: { name: string; version: string };
  /** Base64. */
  parameter?: string;
}

export interface DependencySpec {
  name: string;
  version?: string;
  pluginDownloadURL?: string;
  parameterization?: { name: string; version: string; value: string };
}

export interface PackageSpec {
  name: string;
  displayName?: string;
  version?: string;
  description?: string;
  keywords?: string[];
  homepage?: string;
  license?: string;
  attribution?: string;
  repository?: string;
  logoUrl?: string;
  pluginDownloadURL?: string;
  publisher?: string;
  namespace?: string;
  meta?: { moduleFormat?: string; supportPack?: boolean };
  allowedPackageNames?: string[];
  language?: Languages<NodeOptionsSpec>;
  /** `defaults` lists the variables that are required. */
  config?: { variables?: Record<string, PropertySpec>; defaults?: string[] };
  types?: Record<string, ComplexTypeSpec>;
  provider?: ResourceSpec;
  resources?: Record<string, ResourceSpec>;
  functions?: Record<string, FunctionSpec>;
  dependencies?: DependencySpec[];
  parameterization?: ParameterizationSpec;
  extensionParameterization?: ParameterizationSpec;
}
