// The engine and the language host do not import each other, so the shapes that they share match by structure.
import type { Engine, ResourceMonitor, ResourceProvider } from "@purlin/protocol/messages";
import type { Client } from "@purlin/protocol/rpc";
import type { PropertyMap } from "@purlin/protocol/values";
import type { UserError } from "@purlin/support";
import type { Environment } from "@purlin/support/processes";

export type OutputStream = "stdout" | "stderr";
export type OutputSink = (stream: OutputStream, text: string) => void;

/** What `Pulumi.yaml` says of a program. */
export interface ProgramSpec {
  /** The folder of `Pulumi.yaml`. */
  readonly projectDir: string;
  readonly runtime: string;
  readonly options?: Readonly<Record<string, unknown>>;
  /** A file or a folder, relative to the project. */
  readonly main?: string;
  readonly env: Environment;
}

export interface ProgramConfig {
  /** Plain text by full key, such as `aws:region`. */
  readonly values: Readonly<Record<string, string>>;
  readonly secretKeys: readonly string[];
}

export interface StackIdentity {
  readonly project: string;
  readonly stack: string;
  readonly organization: string;
  readonly config: ProgramConfig;
}

export interface ProgramContext extends StackIdentity {
  readonly monitorAddress: string;
  readonly engineAddress: string;
  /** The same two services with no socket between. An inline program uses them when they are given. */
  readonly monitor?: Client<typeof ResourceMonitor>;
  readonly engine?: Client<typeof Engine>;
  readonly dryRun: boolean;
  readonly parallel: number;
  readonly onOutput: OutputSink;
  /** Hides all the secrets that the engine knows. An inline program needs it, as it does not print to `onOutput`. */
  readonly mask?: (text: string) => string;
  readonly signal: AbortSignal;
  /** Says that the run may not show the whole of today's program. The engine then deletes nothing. */
  readonly doubt: (reason: UserError) => void;
  /** A doubt may still come. The engine awaits what `wait` gives before it deletes what was not declared. */
  readonly holdDeletes?: (wait: () => Promise<void>) => void;
}

/** A failure with no `message` has been reported already, through the engine's log. */
export type ProgramOutcome = { readonly ok: true } | { readonly ok: false; readonly message?: string };

/** A resource plugin that one of the program's packages asks for. */
export interface RequiredPlugin {
  readonly name: string;
  readonly version?: string;
  readonly downloadUrl?: string;
}

export interface EngineLink {
  readonly address: string;
  onOutput(line: string, stream: OutputStream): void;
}

export interface RunningProvider {
  readonly client: Client<typeof ResourceProvider>;
  stop(): Promise<void>;
}

export interface SavedResource {
  readonly urn: string;
  readonly type: string;
  readonly id?: string;
  readonly inputs?: PropertyMap;
  readonly outputs?: PropertyMap;
  readonly delete?: boolean;
}

/** What it takes to run a program against the saved state, which is how dynamic providers are found for a delete. */
export interface SavedStack extends StackIdentity {
  /** As they were before this operation. */
  readonly resources: readonly SavedResource[] | (() => Promise<readonly SavedResource[]>);
  /** Starts the providers whose functions that program calls. Without it, those calls fail. */
  readonly plugins?: { launchProvider(spec: RequiredPlugin, engine: EngineLink): Promise<RunningProvider> };
}

export interface PrepareOptions {
  /** The run is some way off, and other stacks may write the program's files meanwhile. So none is compiled yet. */
  readonly filesMayChange?: boolean;
}

/** One program. It can be run several times, one run after another, as for a preview and then an update. */
export interface LanguageHost {
  /** The folder in which the program runs, and in which providers should. */
  readonly programDir: string;
  /** Lets the process of the next run boot now. None of the user's code runs before `run`. */
  prepare(options?: PrepareOptions): void;
  /** The type check, for the engine's `ready`. Rejects with a `UserError`. It runs once for a host. */
  check(): Promise<void>;
  /** Fits the engine's `ProgramRunner`. */
  readonly run: (context: ProgramContext) => Promise<ProgramOutcome>;
  requiredPlugins(): Promise<RequiredPlugin[]>;
  /** Installs the program's packages with its package manager. */
  installDependencies(onOutput: OutputSink): Promise<void>;
  /** Serves the package `DYNAMIC_PACKAGE` for one operation. The caller stops it. */
  launchDynamicProvider(stack: SavedStack, engine: EngineLink): Promise<RunningProvider>;
  /** Ends every process that is left. Call it however the operation ends. */
  close(): Promise<void>;
}

/** `purlin` is the name by which the Pulumi CLI finds `pulumi-language-purlin`. */
export const NODE_RUNTIMES: readonly string[] = ["nodejs", "purlin"];

/** The package of dynamic resources. */
export const DYNAMIC_PACKAGE = "pulumi-nodejs";

/** How to start a process. */
export interface Command {
  readonly file: string;
  readonly args: readonly string[];
  /** Added to the environment. */
  readonly env?: Environment;
}
