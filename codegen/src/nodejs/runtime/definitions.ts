// What generated files say about their resource or function, and utilities.ts acts on.

export type Constant = string | number | boolean;

/** Where defaults and secrets lie inside a value. A string is the token of an object in `_shapes.js`. */
export type Shape =
  | string
  | { readonly fields: readonly FieldRules[] }
  /** An object of another npm package, whose schema was not at hand. That package is asked when the program runs. */
  | { readonly package: string; readonly token: string }
  | { readonly list: Shape }
  | { readonly map: Shape }
  | { readonly oneOf: readonly Shape[]; readonly tag?: string; readonly byTag?: readonly [string, string][] };

export interface FieldRules {
  readonly name: string;
  readonly required?: boolean;
  readonly secret?: boolean;
  readonly const?: Constant;
  readonly default?: Constant;
  readonly environment?: readonly string[];
  /** How to read the text of an environment variable. */
  readonly parse?: "boolean" | "number";
  /** Provider settings that are not strings travel as JSON. */
  readonly json?: boolean;
  readonly shape?: Shape;
}

/** A bare name is a field that is sent as it is given. */
export type Field = string | FieldRules;

export interface ResourceDefinition {
  readonly deprecated?: string;
  readonly inputs: readonly Field[];
  readonly outputs: readonly string[];
  readonly state?: readonly Field[];
  readonly aliases?: readonly string[];
  readonly secretOutputs?: readonly string[];
  readonly secretPaths?: readonly string[];
  readonly replaceOnChanges?: readonly string[];
}

export interface FunctionDefinition {
  readonly token: string;
  readonly deprecated?: string;
  readonly inputs: readonly Field[];
  /** The result is one value, which travels as the only field of an object. */
  readonly single?: boolean;
  readonly result?: Shape;
}

export interface ConfigDefinition extends FieldRules {
  /** `either` is for enums and unions, whose strings may be written with or without JSON's quotes. */
  readonly encoding: "text" | "json" | "either";
}

export interface PackageSettings {
  readonly name: string;
  readonly version?: string;
  readonly pluginDownloadURL?: string;
  /** The argument of `runtime.registerPackage`. */
  readonly parameterization?: Readonly<Record<string, unknown>>;
  /** The npm packages whose resources this one's members can hold. */
  readonly resourcePackages?: readonly string[];
}

/** A row of `_resources.js`: a type token, and a function that loads its class. */
export type ResourceRow = readonly [string, () => new (name: string, args: undefined, opts: object) => unknown];
