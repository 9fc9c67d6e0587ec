import type { ID } from "../resource/index.js";

export interface CheckFailure {
  readonly property: string;
  readonly reason: string;
}

export interface CheckResult<Inputs = any> {
  /** The inputs to use in place of the program's, with defaults filled in, for example. */
  readonly inputs?: Inputs;
  readonly failures?: CheckFailure[];
}

export interface DiffResult {
  /** Left out, the resource changes when its inputs do. */
  readonly changes?: boolean;
  /** The properties whose change needs a new resource. */
  readonly replaces?: string[];
  /** The outputs that an update leaves as they are, so that they stay known in its preview. */
  readonly stables?: string[];
  readonly deleteBeforeReplace?: boolean;
}

export interface CreateResult<Outputs = any> {
  readonly id: ID;
  /** A value that is wrapped in `secret()` is saved encrypted, here and in the other results. */
  readonly outs?: Outputs;
}

export interface ReadResult<Outputs = any> {
  /** Return `{}` when the resource no longer exists. Beside `props`, an ID that is left out stays as it is. */
  readonly id?: ID;
  readonly props?: Outputs;
  readonly inputs?: Outputs;
}

export interface UpdateResult<Outputs = any> {
  readonly outs?: Outputs;
}

/** The stack's configuration. A key with no `namespace:` is one of the project's. */
export interface Config {
  get(key: string): string | undefined;
  require(key: string): string;
}

export interface ConfigureRequest {
  config: Config;
}

/** The life cycle of a dynamic resource, as ordinary code that runs in the program's process. */
export interface ResourceProvider<Inputs = any, Outputs = any> {
  /** Called once in an operation, before any other method. */
  configure?: (req: ConfigureRequest) => Promise<void>;
  check?: (olds: Inputs, news: Inputs) => Promise<CheckResult<Inputs>>;
  diff?: (id: ID, olds: Outputs, news: Inputs) => Promise<DiffResult>;
  create: (inputs: Inputs) => Promise<CreateResult<Outputs>>;
  /** Serves `refresh`, and the options `import` and `id`. */
  read?: (id: ID, props?: Outputs) => Promise<ReadResult<Outputs>>;
  update?: (id: ID, olds: Outputs, news: Inputs) => Promise<UpdateResult<Outputs>>;
  delete?: (id: ID, props: Outputs) => Promise<void>;
}
