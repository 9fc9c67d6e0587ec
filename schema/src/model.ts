// A schema after binding: every reference is resolved and every token is taken apart once.
import type { Description } from "./description/index.js";
import type { Constant, NodeOptionsSpec, PackageSpec, PrimitiveName } from "./spec.js";

/** What the schema has under `language`, by the language's name. Each target reads and checks its own. */
export type LanguageOptions = Readonly<Record<string, unknown>>;

export interface Member {
  readonly token: string;
  /** The token's module after `moduleFormat`. The root module is "". */
  readonly module: string;
  /** The token's last part. */
  readonly name: string;
  readonly description: Description | undefined;
  readonly isOverlay: boolean;
  /** The languages that have the hand-written member. An empty list means all. */
  readonly overlayLanguages: readonly string[];
  readonly language: LanguageOptions;
}

/** A member of another package. */
export interface ForeignMember {
  readonly package: string;
  readonly version: string | undefined;
  readonly section: "types" | "resources";
  readonly token: string;
  /** Known only when that package's schema was given to the binder. */
  readonly definition?: { readonly model: PackageModel; readonly member: PackageMember };
}

export type TypeShape =
  | { readonly kind: PrimitiveName | "any" | "asset" | "archive" }
  | { readonly kind: "array" | "map"; readonly element: Type }
  | {
      readonly kind: "union";
      readonly members: readonly Type[];
      readonly fallback: PrimitiveName | undefined;
      readonly discriminator: Discriminator | undefined;
    }
  | { readonly kind: "object"; readonly target: ObjectType }
  | { readonly kind: "enum"; readonly target: EnumType }
  | { readonly kind: "resource"; readonly target: Resource }
  | { readonly kind: "foreign"; readonly target: ForeignMember; readonly primitive: PrimitiveName | undefined }
  /** A reference that names nothing. `primitive` is the `type` written beside it. */
  | { readonly kind: "dangling"; readonly token: string; readonly primitive: PrimitiveName | undefined };

export type Type = TypeShape & { readonly plain: boolean };

export interface Discriminator {
  readonly property: string;
  /** Members by the value of the property. */
  readonly mapping: ReadonlyMap<string, ObjectType>;
}

export interface Property {
  readonly name: string;
  readonly type: Type;
  readonly required: boolean;
  readonly description: Description | undefined;
  readonly deprecation: Description | undefined;
  readonly constant: Constant | undefined;
  readonly default: Constant | undefined;
  /** Variables that are tried in order, before `default`. */
  readonly environment: readonly string[];
  readonly secret: boolean;
  readonly replaceOnChanges: boolean;
  readonly willReplaceOnChanges: boolean;
  readonly language: LanguageOptions;
  /** The options under `defaultInfo`. */
  readonly defaultLanguage: LanguageOptions;
}

/** An object that is declared in place: state inputs, or a function's arguments or result. */
export interface InlineObject {
  readonly description: Description | undefined;
  readonly properties: readonly Property[];
  readonly language: LanguageOptions;
}

export interface ObjectType extends Member, InlineObject {
  readonly kind: "object";
  /** Where given, these replace the properties' own `required` on that side. */
  readonly requiredInputs: ReadonlySet<string> | undefined;
  readonly requiredOutputs: ReadonlySet<string> | undefined;
}

export interface EnumValue {
  readonly name: string | undefined;
  readonly value: Constant;
  readonly description: Description | undefined;
  readonly deprecation: Description | undefined;
}

export interface EnumType extends Member {
  readonly kind: "enum";
  readonly primitive: PrimitiveName;
  readonly values: readonly EnumValue[];
}

export interface Method {
  readonly name: string;
  /** Its inputs leave out `__self__`. */
  readonly function: ProviderFunction;
}

export interface Resource extends Member {
  readonly kind: "resource";
  readonly role: "custom" | "component" | "provider";
  readonly inputs: readonly Property[];
  readonly outputs: readonly Property[];
  readonly state: InlineObject | undefined;
  /** Earlier type tokens. */
  readonly aliases: readonly string[];
  readonly deprecation: Description | undefined;
  readonly methods: readonly Method[];
}

export type FunctionResult =
  | { readonly kind: "inline"; readonly object: InlineObject; readonly plain: boolean }
  | { readonly kind: "value"; readonly type: Type; readonly plain: boolean };

export interface ProviderFunction extends Member {
  readonly kind: "function";
  readonly inputs: InlineObject | undefined;
  /** The inputs are separate arguments, in the order of `inputs.properties`. */
  readonly positional: boolean;
  readonly result: FunctionResult | undefined;
  readonly hasPromiseForm: boolean;
  readonly deprecation: Description | undefined;
}

export type PackageMember = ObjectType | EnumType | Resource | ProviderFunction;

/** Members are sorted by token and properties by name, so the order in the file does not matter. */
export interface PackageModel {
  readonly name: string;
  /** Without a leading `v`. */
  readonly version: string | undefined;
  /** The schema as it was written, for its metadata. */
  readonly spec: PackageSpec;
  readonly language: LanguageOptions & { readonly nodejs: NodeOptionsSpec };
  readonly config: readonly Property[];
  /** A package that extends another has no provider of its own. */
  readonly provider: Resource | undefined;
  readonly resources: readonly Resource[];
  /** Without those that are methods. */
  readonly functions: readonly ProviderFunction[];
  readonly objects: readonly ObjectType[];
  readonly enums: readonly EnumType[];
  /** The other packages that the binder was given. */
  readonly references: readonly PackageModel[];
}
