// The options of stack operations. Paths are relative to the workspace's folder.
import type { PulumiEvent as EngineEvent } from "@purlin/display";

/** A program that runs in the caller's process. What it returns becomes the stack's outputs. */
export type PulumiFn = () => Promise<Record<string, any> | void>;

export interface GlobalOpts {
  /** `auto` means none, since the text goes to no terminal. */
  color?: "always" | "never" | "raw" | "auto";
  /** Refused. */
  logFlow?: boolean;
  /** Above 0, the same as `debug`. */
  logVerbosity?: number;
  /** Refused. */
  logToStdErr?: boolean;
  /** Refused. */
  tracing?: string;
  /** Include debug messages in the text and the events. */
  debug?: boolean;
  suppressOutputs?: boolean;
  /** The text never has progress dots. */
  suppressProgress?: boolean;
  /** Used in place of `Pulumi.<stack>.yaml`. */
  configFile?: string;
  /** A preview writes the resources that it would create to this file, for `purlin import --file`. */
  importFile?: string;
}

export interface RunOptions extends GlobalOpts {
  parallel?: number;
  /** Kept in the history. */
  message?: string;
  /** Names that only one resource has, or URNs, which may hold `*` and `**`. */
  target?: string[];
  targetDependents?: boolean;
  exclude?: string[];
  excludeDependents?: boolean;
  userAgent?: string;
  onOutput?: (out: string) => void;
  onError?: (err: string) => void;
  onEvent?: (event: EngineEvent) => void;
  /** Aborting starts nothing new, saves the work in flight, and rejects. */
  signal?: AbortSignal;
  /** A refresh or destroy runs the program too. */
  runProgram?: boolean;
}

export interface PreviewOptions extends RunOptions {
  expectNoChanges?: boolean;
  refresh?: boolean;
  diff?: boolean;
  replace?: string[];
  /** Take a delete and a create that are surely one resource for a move. An update adds it to `Purlin.moves.yaml`. */
  acceptMoves?: boolean;
  policyPacks?: string[];
  policyPackConfigs?: string[];
  program?: PulumiFn;
  /** A preview writes its plan to this file. An update refuses any step that the file does not hold. */
  plan?: string;
  /** Refused. */
  attachDebugger?: boolean;
}

export interface UpOptions extends PreviewOptions {
  /** Whether the config in `summary` has its secrets in the clear. True by default. */
  showSecrets?: boolean;
  continueOnError?: boolean;
}

export interface RefreshOptions extends RunOptions {
  /** Prefer `previewRefresh`. */
  previewOnly?: boolean;
  expectNoChanges?: boolean;
  clearPendingCreates?: boolean;
  showSecrets?: boolean;
}

export interface DestroyOptions extends RunOptions {
  refresh?: boolean;
  showSecrets?: boolean;
  excludeProtected?: boolean;
  /** Go ahead although other stacks read this one's outputs. */
  ignoreReaders?: boolean;
  continueOnError?: boolean;
  /** Prefer `previewDestroy`. */
  previewOnly?: boolean;
  /** Remove the stack and its config afterwards. */
  remove?: boolean;
  diff?: boolean;
}

export interface RenameOptions extends GlobalOpts {
  stackName: string;
  onError?: (err: string) => void;
  onOutput?: (out: string) => void;
  showSecrets?: boolean;
  signal?: AbortSignal;
}

export interface ImportResource {
  type: string;
  name: string;
  id?: string;
  /** A key of `nameTable`, or the name of another resource of this import. */
  parent?: string;
  /** A key of `nameTable`. */
  provider?: string;
  version?: string;
  pluginDownloadUrl?: string;
  logicalName?: string;
  properties?: string[];
  component?: boolean;
  remote?: boolean;
}

export interface ImportOptions extends GlobalOpts {
  resources?: ImportResource[];
  /** URNs by the variable names that they have in the program. */
  nameTable?: { [key: string]: string };
  /** True by default. */
  protect?: boolean;
  /** True by default. */
  generateCode?: boolean;
  /** Refused. */
  converter?: string;
  /** Refused. */
  converterArgs?: string[];
  message?: string;
  showSecrets?: boolean;
  onOutput?: (out: string) => void;
}

export interface InstallOptions {
  noPlugins?: boolean;
  noDependencies?: boolean;
  reinstall?: boolean;
  /** Refused. */
  useLanguageVersionTools?: boolean;
}

export interface ListOptions {
  /** The stacks of every project. */
  all?: boolean;
}

export interface RemoveOptions {
  /** Forget the resources that the stack still has. */
  force?: boolean;
  preserveConfig?: boolean;
}

/** For a service. With neither `token` nor `oidc`, the token is that in `PULUMI_ACCESS_TOKEN`, or the saved one. */
export interface LoginOptions {
  token?: string;
  /** A CI job's OIDC token, to trade for one of the service's. */
  oidc?: { token: string; organization?: string; team?: string; user?: string; expirationSeconds?: number };
  defaultOrganization?: string;
}

export interface MigrateOptions {
  /** The URL of the backend to move to. */
  to: string;
  /** The destination's default organization, unless this is given. */
  organization?: string;
  /** For a stack that leaves its service's key behind. By default, the destination's key or a passphrase. */
  secretsProvider?: string;
}
