import type { Unwrap } from "../output/types.js";
import type { Resolved } from "../queryable.js";
import type { Resource } from "../resource/resource.js";

type Values = Record<string, any>;

export interface SimulationOptions {
  /** A folder of the project whose `Pulumi.yaml` and stack file give the config. The current one by default. */
  projectDir?: string;
  /** The name in `Pulumi.yaml` by default, else `project`. */
  project?: string;
  /** `test` by default. */
  stack?: string;
  organization?: string;
  /** IDs and computed outputs are then unknown, as for resources that do not exist yet. */
  preview?: boolean;
  /** Over that of the files. A key with no namespace is the project's, and a value that is not text becomes JSON. */
  config?: Record<string, unknown>;
  /** Outputs, and perhaps an `id`, to use in place of those that would be filled in. */
  outputs?: (resource: { type: string; name: string; inputs: Values }) => Values | void | Promise<Values | void>;
  /** The results of provider functions and resource methods, by token. */
  functions?: Record<string, Values | ((args: Values) => Values | Promise<Values>)>;
  /** The outputs of the stacks that the program refers to, by stack name. */
  stacks?: Record<string, Values>;
  /** Parsed `schema.json` files, for packages that do not carry their own. */
  schemas?: readonly object[];
}

/** A resource's options as the engine would get them, after inheritance and transforms. Resources are URNs. */
export interface SimulatedOptions {
  protect: boolean;
  retainOnDelete: boolean;
  deleteBeforeReplace: boolean | undefined;
  /** Includes the resources that its inputs come from. */
  dependsOn: string[];
  ignoreChanges: string[];
  replaceOnChanges: string[];
  additionalSecretOutputs: string[];
  provider: string | undefined;
  import: string | undefined;
}

/** All values are plain, with secrets revealed. A resource among them is its ID, or a component's URN. */
export interface SimulatedResource<Inputs = Values, Outputs = Values> {
  urn: string;
  type: string;
  name: string;
  id: string | undefined;
  /** A URN, or `undefined` at the top of the stack. */
  parent: string | undefined;
  custom: boolean;
  inputs: Inputs;
  /** For a component, what it passed to `registerOutputs`. */
  outputs: Outputs;
  /** The names of the inputs that hold a secret. */
  secretInputs: string[];
  secretOutputs: string[];
  options: SimulatedOptions;
}

export interface SimulatedCall {
  token: string;
  args: Values;
}

type ResourceClass = abstract new (name: string, args: any, ...rest: any[]) => Resource;

type Typed<Class extends ResourceClass> = SimulatedResource<
  Unwrap<NonNullable<ConstructorParameters<Class>[1]>>,
  Omit<Resolved<InstanceType<Class>>, "urn" | "id" | "getProvider">
>;

/** What a program's exports become as stack outputs. */
export type Exported<T> = T extends (...args: any[]) => infer Returned ? Resolved<Returned> : Resolved<T>;

export interface Simulation<Exports = any> {
  /** In the order of registration, without the root stack. */
  resources: SimulatedResource[];
  /** The stack's outputs. */
  outputs: Exports;
  secretOutputs: string[];
  calls: SimulatedCall[];
  logs: { severity: "debug" | "info" | "warning" | "error"; message: string }[];
  /** The resources of a class. */
  all<Class extends ResourceClass>(resourceClass: Class): Typed<Class>[];
  /** The one resource of a class, or of a class and name. It throws if there is none or more than one. */
  one<Class extends ResourceClass>(resourceClass: Class, name?: string): Typed<Class>;
}
