// What a test of a provider works with. Values are plain, with secrets revealed.
import type { Input } from "../../output/index.js";
import type { Awaitable } from "../resource-definition.js";

export interface TestProviderOptions {
  /** The provider's settings. */
  readonly config?: object;
  /** What `@env` tags read. It is empty by default, so that no test gets real credentials by chance. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** The provider's folder, from which its schema is inferred. By default, the package of the working folder. */
  readonly folder?: string;
  /** A parsed `schema.json`, in the place of inference. */
  readonly schema?: object;
}

export interface TestedResource<Inputs = any, Outputs = any> {
  readonly id: string;
  /** As checked, with defaults. */
  readonly inputs: Inputs;
  readonly outputs: Inputs & Outputs;
  /** The names of the outputs that hold a secret. */
  readonly secretOutputs: readonly string[];
}

export interface TestedCheck<Inputs> {
  readonly inputs: Inputs;
  readonly failures: readonly { readonly property: string; readonly reason: string }[];
}

export interface TestedDiff {
  readonly op: "same" | "update" | "replace";
  readonly changed: readonly string[];
  /** The inputs that force the replacement. */
  readonly replace: readonly string[];
  readonly deleteBeforeReplace: boolean;
}

/** Types do not show which fields have a default, so any may be left out. Any may be a secret too. */
type Given<Values> = { readonly [Name in keyof Values]?: GivenValue<Values[Name]> };
type GivenValue<Value> =
  | Input<Value>
  | (Value extends readonly (infer Item)[] ? readonly GivenValue<Item>[] : Value extends object ? Given<Value> : never);

export interface TestedResourceOptions {
  /** As a program's `customTimeouts`, for create, update and delete alike. */
  readonly timeoutSeconds?: number;
}

/** One resource, by its kind and name. Each call first checks its inputs, and rejects if they are not valid. */
export interface ResourceDriver<Inputs = any, Outputs = any> {
  /** Gives the failures, and does not reject for them. */
  check(inputs: Given<Inputs>): Promise<TestedCheck<Inputs>>;
  create(inputs: Given<Inputs>): Promise<TestedResource<Inputs, Outputs>>;
  diff(inputs: Given<Inputs>): Promise<TestedDiff>;
  /** Rejects if the change needs a replacement, and calls nothing if there is no change. */
  update(inputs: Given<Inputs>): Promise<TestedResource<Inputs, Outputs>>;
  /** A refresh. Nothing if the object is gone. */
  read(): Promise<TestedResource<Inputs, Outputs> | undefined>;
  /** Rejects if there is no such object, or if the inputs that were read are not valid or would replace it. */
  import(id: string): Promise<TestedResource<Inputs, Outputs>>;
  delete(): Promise<void>;
  /** What an engine would have saved by now, also after a `PartialFailure`. */
  readonly saved: TestedResource<Inputs, Outputs> | undefined;
}

export interface UpgradeOptions {
  /** What the program gives now, by the resource's name. By default, its saved inputs in today's form. */
  readonly inputs?: Readonly<Record<string, object>>;
  /** The names of the resources that this release is meant to replace. */
  readonly replaces?: readonly string[];
}

export interface UpgradeStep extends TestedDiff {
  readonly type: string;
  readonly name: string;
}

type Member<Definition, Section extends string> = Definition extends Record<Section, infer Members> ? Members : {};
type Instance<Code> = Code extends new (...args: any[]) => infer Made ? Made : Code;
type DriverOf<Code> =
  Instance<Code> extends { create(request: infer Request): Awaitable<{ outputs: infer Outputs }> }
    ? ResourceDriver<Request extends { inputs: infer Inputs } ? Inputs : {}, Outputs>
    : ResourceDriver;
type ArgumentOf<Code> = Code extends (args: infer Args, ...rest: any[]) => unknown ? Given<Args> : never;
type ResultOf<Code> = Code extends (...args: any[]) => infer Result ? Awaited<Result> : never;

export interface TestedProvider<Definition = any> {
  /** `kind` is a key of the provider's `resources`. The same kind and name give the same resource. */
  resource<Kind extends keyof Member<Definition, "resources"> & string>(
    kind: Kind,
    name?: string,
    options?: TestedResourceOptions,
  ): DriverOf<Member<Definition, "resources">[Kind]>;
  call<Name extends keyof Member<Definition, "functions"> & string>(
    name: Name,
    args?: ArgumentOf<Member<Definition, "functions">[Name]>,
  ): Promise<ResultOf<Member<Definition, "functions">[Name]>>;
  /** The resources as they are saved now, in the form of `purlin stack export --show-secrets`. */
  exportState(): object;
  /**
   * Previews exported state, or a file of it, on this release. It rejects if a resource would be replaced or is no
   * longer served. Afterwards `resource` finds each of them, to go on with.
   */
  upgradeFrom(state: string | object, options?: UpgradeOptions): Promise<UpgradeStep[]>;
  /** Such as `warning: The disk is nearly full.` */
  readonly logs: readonly string[];
  /** Aborts the `signal` of the calls in flight. */
  close(): void;
}
