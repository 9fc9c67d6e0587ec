// What `purlin import` hands to a target to get a program. It is plain data, the same for every language.
import type { PackageModel, Property, Resource } from "@purlin/schema";

/** Has one of `text`, `path` and `uri`, or none for the empty text. */
export interface AssetValue {
  readonly kind: "asset";
  readonly text?: string;
  readonly path?: string;
  readonly uri?: string;
}

/** Has one of `members`, `path` and `uri`. */
export interface ArchiveValue {
  readonly kind: "archive";
  readonly members: ReadonlyMap<string, AssetValue | ArchiveValue>;
  readonly path?: string;
  readonly uri?: string;
}

/** In the order in which they are written. */
export type ProgramFields = ReadonlyMap<string, ProgramValue>;

export type ProgramValue =
  | { readonly kind: "scalar"; readonly value: null | boolean | number | string }
  | { readonly kind: "list"; readonly items: readonly ProgramValue[] }
  | { readonly kind: "map"; readonly fields: ProgramFields }
  /** It does not hold the value, so no target can print it. */
  | { readonly kind: "secret"; readonly isText: boolean }
  | { readonly kind: "unknown" }
  | { readonly kind: "resource"; readonly urn: string; readonly id: string | undefined }
  | AssetValue
  | ArchiveValue;

/** How a program reaches the class of a resource type. */
export interface ResourceClass {
  /** The name that its package is installed by. */
  readonly packageName: string;
  /** What to call the imported package. */
  readonly alias: string;
  /** The names from the package's root, such as `["s3", "Bucket"]`. */
  readonly path: readonly string[];
  readonly inputs: readonly Property[];
  /** For a language that names the type of each nested value. */
  readonly schema: { readonly model: PackageModel; readonly resource: Resource };
}

export interface ProgramResource {
  readonly urn: string;
  readonly type: string;
  readonly name: string;
  /** What its variable and its config keys are named after. */
  readonly label: string;
  readonly isCustom: boolean;
  readonly inputs: ProgramFields;
  /** URNs. */
  readonly parent: string | undefined;
  readonly provider: string | undefined;
  /** Of its provider. */
  readonly version: string | undefined;
  readonly protect: boolean;
  /** The rest comes only from a Terraform state, and only the Node.js target prints it. */
  readonly dependsOn?: readonly string[];
  readonly retainOnDelete?: boolean;
  /** Its replacement is made before it is deleted. */
  readonly createsFirst?: boolean;
}

/** An output of an earlier resource. */
export interface OutputReference {
  readonly urn: string;
  readonly property: string;
  /** JSON has no need to escape its present value. */
  readonly fitsInJson?: boolean;
}

export type TextPart = string | OutputReference;

/** Where a value comes from, for code that is to get it there and not hold a copy. */
export type ValueSource =
  /** A text that is its `parts` joined. With `needsMark` it is secret, and none of them is. */
  | { readonly kind: "outputs"; readonly parts: readonly TextPart[]; readonly needsMark: boolean }
  /** A secret text that holds outputs. `template` goes into config, with a placeholder for each. */
  | { readonly kind: "template"; readonly template: ProgramValue; readonly fills: ReadonlyMap<string, OutputReference> }
  | { readonly kind: "config"; readonly namespace: string; readonly key: string; readonly isSecret: boolean };

export interface Program {
  /** Each comes after those that it refers to. */
  readonly resources: readonly ProgramResource[];
  /** By type token. A type that is absent is written with the SDK's base class. */
  readonly classes: ReadonlyMap<string, ResourceClass>;
  /** The variables that the user's program already has, by URN. */
  readonly variables: ReadonlyMap<string, string>;
  /** The package of the SDK, such as `purlin`. */
  readonly runtimeName: string;
  /** The project's config keys that are in use, without the project's name. */
  readonly takenConfigKeys: Iterable<string>;
  /** The rest is as for `ProgramResource`. The keys here are the very objects that the inputs and `outputs` have. */
  readonly sources?: ReadonlyMap<ProgramValue, ValueSource>;
  /** The stack's. */
  readonly outputs?: ProgramFields;
  /** Names that the file which gets the code has declared. */
  readonly takenNames?: Iterable<string>;
}

export interface ProgramCode {
  /** Not formatted yet. */
  readonly code: string;
  /** The values that the code reads from config, by key. Each is the very object that the `Program` has. */
  readonly secrets: ReadonlyMap<string, ProgramValue>;
}
