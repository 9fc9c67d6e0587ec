// The parts of a package's schema that a running provider reads.
import type { KitOptions } from "@purlin/support/kit-options";

export interface TypeSchema {
  readonly type?: string;
  readonly $ref?: string;
  readonly items?: TypeSchema;
  readonly additionalProperties?: TypeSchema;
  readonly oneOf?: readonly TypeSchema[];
  readonly plain?: boolean;
}

export interface PropertySchema extends TypeSchema {
  readonly language?: { readonly purlin?: KitOptions };
  readonly const?: boolean | number | string;
  readonly default?: boolean | number | string;
  readonly defaultInfo?: { readonly environment?: readonly string[] };
  readonly secret?: boolean;
  readonly replaceOnChanges?: boolean;
  readonly willReplaceOnChanges?: boolean;
}

export type Properties = Readonly<Record<string, PropertySchema>>;

export interface ObjectSchema {
  readonly properties?: Properties;
  readonly required?: readonly string[];
}

export interface NamedType extends ObjectSchema {
  readonly type?: string;
  readonly enum?: readonly { readonly value: boolean | number | string }[];
}

export interface ResourceSchema extends ObjectSchema {
  readonly inputProperties?: Properties;
  readonly requiredInputs?: readonly string[];
  readonly methods?: Readonly<Record<string, string>>;
  readonly aliases?: readonly (string | { readonly type?: string })[];
}

export interface FunctionSchema {
  readonly inputs?: ObjectSchema;
  readonly outputs?: ObjectSchema & TypeSchema;
  /** Another name for `outputs`. */
  readonly returnType?: ObjectSchema & TypeSchema;
}

export interface PackageSchema {
  readonly name: string;
  readonly version?: string;
  readonly config?: { readonly variables?: Properties; readonly defaults?: readonly string[] };
  readonly types?: Readonly<Record<string, NamedType>>;
  readonly resources?: Readonly<Record<string, ResourceSchema>>;
  readonly functions?: Readonly<Record<string, FunctionSchema>>;
  readonly language?: {
    readonly nodejs?: Readonly<Partial<Record<"dependencies" | "providerNameToModuleName", Record<string, string>>>>;
  };
}

const LOCAL_TYPE = "#/types/";

/** The object type or enum of this package that a type refers to. */
export function namedType(schema: PackageSchema, { $ref }: TypeSchema): NamedType | undefined {
  return $ref?.startsWith(LOCAL_TYPE) ? schema.types?.[decodeURIComponent($ref.slice(LOCAL_TYPE.length))] : undefined;
}

export function inputsOf({ inputProperties, requiredInputs }: ResourceSchema): ObjectSchema {
  return { properties: inputProperties, required: requiredInputs };
}

export function formerTypesOf({ aliases = [] }: ResourceSchema): string[] {
  return aliases.flatMap((alias) => (typeof alias === "string" ? alias : (alias.type ?? [])));
}
