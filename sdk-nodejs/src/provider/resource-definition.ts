// What the author of a resource writes. Every method takes one object, so that it can grow.

export type Awaitable<T> = T | Promise<T>;

export interface ProviderLog {
  debug(message: string): void;
  info(message: string): void;
  warn(message: string): void;
  /** Shown beside the resource while it is worked on, and not kept. */
  status(message: string): void;
}

export interface Context<Client = unknown> {
  /** What the provider's `configure` returned. */
  readonly client: Client;
  readonly log: ProviderLog;
  /** Aborts when the user cancels the run, or when the resource's `customTimeouts` is up. */
  readonly signal: AbortSignal;
  /** @internal For text that is cut before it is thrown or logged, when a secret could no longer be found in it. */
  readonly mask?: (text: string) => string;
}

export interface ResourceRequest<Client = unknown> extends Context<Client> {
  /** The resource's name in the program. */
  readonly name: string;
  readonly urn: string;
  /** The names of the inputs that hold a secret. Their values arrive in the clear. */
  readonly secretInputs: ReadonlySet<string>;
  /** From the resource's `customTimeouts`. */
  readonly timeoutSeconds?: number;
}

/** A resource as it was last saved. */
export interface Saved<Inputs, Outputs> {
  readonly inputs: Inputs;
  readonly outputs: Outputs;
}

export interface CheckRequest<Inputs, Client = unknown> extends ResourceRequest<Client> {
  readonly inputs: Inputs;
  /** Absent for a resource that is new or is being replaced. */
  readonly previousInputs?: Inputs;
}

export interface Checked<Inputs> {
  /** The inputs to go on with, such as with a generated name or in a normal form. */
  readonly inputs?: Inputs;
  readonly failures?: readonly { readonly property: string; readonly reason: string }[];
}

export interface Changes {
  /** The names of the inputs that differ. */
  readonly changed: readonly string[];
  /** Those among them that an update cannot apply. */
  readonly replace: readonly string[];
  readonly deleteBeforeReplace: boolean;
}

export interface DiffRequest<Inputs, Outputs, Client = unknown> extends ResourceRequest<Client>, Changes {
  readonly id: string;
  readonly inputs: Inputs;
  readonly previous: Saved<Inputs, Outputs>;
  /** @internal The saved outputs that are secret. An engine may hide from a diff that an input has become so. */
  readonly savedSecrets?: ReadonlySet<string>;
}

export interface CreateRequest<Inputs, Client = unknown> extends ResourceRequest<Client> {
  readonly inputs: Inputs;
}

/** What is required and left out, at any depth, keeps its saved value. */
export type Partly<Value> = Value extends readonly (infer Item)[]
  ? readonly Partly<Item>[]
  : Value extends object
    ? { readonly [Name in keyof Value]?: Partly<Value[Name]> | null }
    : Value;

export interface Updated<Outputs> {
  readonly outputs: Outputs;
  /** Outputs to save as secrets, besides those that the schema marks and those that quote a secret input. */
  readonly secretOutputs?: readonly string[];
}

export interface Created<Outputs> extends Updated<Outputs> {
  /** It is saved and shown in the clear. */
  readonly id: string;
}

export interface ReadRequest<Inputs, Outputs, Client = unknown> extends ResourceRequest<Client> {
  readonly id: string;
  /** Absent for an import and for `get`. */
  readonly previous?: Saved<Inputs, Outputs>;
}

export interface Found<Inputs, Outputs> extends Updated<Outputs> {
  /** The ID in its normal form, if it differs from the one asked for. */
  readonly id?: string;
  /** The inputs that would make the object as it is now. One that is left out keeps its saved value. */
  readonly inputs?: Partial<Inputs>;
}

export interface UpdateRequest<Inputs, Outputs, Client = unknown> extends ResourceRequest<Client> {
  readonly id: string;
  readonly inputs: Inputs;
  readonly previous: Saved<Inputs, Outputs>;
  /** The names of the inputs that differ. After a `PartialFailure`, all of them. */
  readonly changed: readonly string[];
}

export interface DeleteRequest<Inputs, Outputs, Client = unknown>
  extends ResourceRequest<Client>, Saved<Inputs, Outputs> {
  readonly id: string;
}

/** A change to the form of what is saved. Both functions get renamed properties under today's names. */
export interface StateUpgrade {
  /** Its result is laid over the outputs too. */
  inputs?(saved: Record<string, any>): object;
  /** `saved` also holds the inputs, as they were before this upgrade. */
  outputs?(saved: Record<string, any>, id: string): object;
}

/**
 * A kind of resource. Every input is an output too, so `Outputs` lists only what the provider adds.
 * The methods get plain data that fits the schema: never a secret's wrapper, and never an unknown.
 * `create`, `update` and `delete` are not called in a preview.
 */
export interface ResourceDefinition<Inputs, Outputs = {}, Client = unknown> {
  create(request: CreateRequest<Inputs, Client>): Awaitable<Created<Outputs>>;
  /** Serves refresh, import and `get`. Return `undefined` when the object does not exist. */
  read?(request: ReadRequest<Inputs, Outputs, Client>): Awaitable<Found<Inputs, Partly<Outputs>> | undefined>;
  /** Return nothing to keep the outputs. Without this method, every change replaces the resource. */
  update?(request: UpdateRequest<Inputs, Outputs, Client>): Awaitable<Updated<Partly<Outputs>> | void>;
  /** It should succeed when the object is already gone. */
  delete?(request: DeleteRequest<Inputs, Outputs, Client>): Awaitable<unknown>;
  /** Rules that the schema cannot state. A preview skips it while any input is unknown. */
  check?(request: CheckRequest<Inputs, Client>): Awaitable<Checked<Inputs> | void>;
  /** Corrects the comparison of old and new inputs. A preview skips it while any input is unknown. */
  diff?(request: DiffRequest<Inputs, Outputs, Client>): Awaitable<Partial<Changes> | void>;
  /** For objects of which the old and the new one cannot exist together. */
  readonly deleteBeforeReplace?: boolean;
  /** Outputs that no update changes. They stay known in a preview, so dependents show no false change. */
  readonly stableOutputs?: readonly string[];
  /** Calls `update` also when an input has only become secret, or stopped being so. `changed` is then empty. */
  readonly updatesForSecrecy?: boolean;
  /** How many calls on resources of this kind may run at once, as 1 for objects that share a lock. */
  readonly concurrency?: number;
  /** Each takes saved state one version on, and is run once on each older resource. Only ever add to the end. */
  readonly upgrades?: readonly StateUpgrade[];
}
