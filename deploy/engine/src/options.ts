import type { PluginHost } from "@purlin/plugins";
import type { Engine, ResourceMonitor } from "@purlin/protocol/messages";
import type { Client } from "@purlin/protocol/rpc";
import type { Urn } from "@purlin/protocol/urn";
import type { PropertyMap } from "@purlin/protocol/values";
import type { Journal, ResourceState, Snapshot } from "@purlin/state/snapshot";
import type { Env, UserError } from "@purlin/support";
import type { ChangeCounts, Diagnostic, EngineEvent, Outcome, PolicyViolation } from "./events.js";
import type { Safeguards, Shown } from "./planner/gate.js";
import type { Moves } from "./planner/moves.js";
import type { Plan } from "./plans/format.js";
import type { PolicyLauncher } from "./policy-gate.js";
import type { HeadStart } from "./run/head-start.js";

export type OutputSink = (stream: "stdout" | "stderr", text: string) => void;

/** Decrypted, as a program gets it: keys are `namespace:name`, and objects are JSON text. */
export interface DeploymentConfig {
  readonly values: Readonly<Record<string, string>>;
  readonly secretKeys: readonly string[];
  /** The text of each secret, to be masked. Without it, the whole value of each secret key is. */
  readonly secretTexts?: readonly string[];
  /** Passphrases and tokens from the environment. They are followed as they are, and their members are not. */
  readonly ambientSecrets?: readonly string[];
}

export interface ProgramContext {
  readonly monitorAddress: string;
  readonly engineAddress: string;
  /** The same two services with no socket between, for a program in this process. */
  readonly monitor: Client<typeof ResourceMonitor>;
  readonly engine: Client<typeof Engine>;
  readonly project: string;
  readonly stack: string;
  readonly organization: string;
  readonly config: DeploymentConfig;
  readonly dryRun: boolean;
  readonly parallel: number;
  /** Takes what the program prints, in pieces of any size. */
  readonly onOutput: OutputSink;
  /** Hides the known secrets in what the program prints elsewhere. */
  readonly mask: (text: string) => string;
  /** The host cannot vouch that it ran the whole, current program. Deletes and replacements then fail with `reason`. */
  readonly doubt: (reason: UserError) => void;
  /** A doubt may still come. Before it deletes an object that was not declared, an update awaits what `wait` gives. */
  readonly holdDeletes: (wait: () => Promise<void>) => void;
  /** The engine needs the program no more: end it, and settle. */
  readonly signal: AbortSignal;
}

/** A failure with no `message` has been reported already, through the engine's log. */
export type ProgramOutcome = { readonly ok: true } | { readonly ok: false; readonly message?: string };

/**
 * Settles when the program has ended; a rejection counts as failure. Success lets the engine delete whatever was not
 * registered. A program calls `SignalAndWaitForShutdown` when it is done. If it has hooks or dynamic providers, that
 * call counts as success and is answered when the deletes are over. Otherwise it is answered at once.
 */
export type ProgramRunner = (context: ProgramContext) => Promise<ProgramOutcome>;

export interface ImportSpec {
  readonly type: string;
  readonly name: string;
  /** Absent for a component. */
  readonly id?: string;
  /** A resource in the state, or the `name` of an earlier spec. The stack by default. */
  readonly parent?: Urn | { readonly name: string };
  /** The URN of a provider in the state, or of an earlier spec. The package's default provider otherwise. */
  readonly provider?: Urn;
  readonly version?: string;
  readonly pluginDownloadUrl?: string;
  /** What the schema of this provider marks as secret. No program is there to say so. */
  readonly secretPaths?: (provider: ResourceState) => Promise<readonly string[]>;
  /** The base plugin, when the type's package is a parameterized one. */
  readonly parameterization?: {
    readonly pluginName: string;
    readonly pluginVersion: string;
    readonly value: Uint8Array;
  };
  /** The extension package that has the type. `version` and `pluginDownloadUrl` are then those of its base. */
  readonly extension?: {
    readonly name: string;
    readonly version: string;
    readonly value: Uint8Array;
    /** The provider that it extends. That of the type's package by default. */
    readonly base?: string;
  };
  /** The inputs to keep. All that the provider reads by default. */
  readonly properties?: readonly string[];
  readonly protect?: boolean;
  readonly component?: boolean;
  readonly remote?: boolean;
  /** For a provider, which is imported only with this: the config namespace that has its settings. */
  readonly settingsFrom?: string;
  /** Another tool's record of the object, which the provider reads it from. One that is gone is left out. */
  readonly saved?: PropertyMap;
  /** What an earlier run found, so that nothing is read. Under the stack's own type, `outputs` are added to its. */
  readonly found?: Pick<ResourceState, "id" | "inputs" | "outputs">;
  /** Earlier specs. */
  readonly dependencies?: readonly Urn[];
  readonly propertyDependencies?: ResourceState["propertyDependencies"];
  readonly retainOnDelete?: boolean;
}

/** The version and source of a package's default provider, where a registration names none. */
export interface DefaultPlugin {
  readonly name: string;
  readonly version?: string;
  readonly downloadUrl?: string;
}

/** What a dry run found that a real run after it needs. */
export interface Preview {
  /** Each object that it deleted, replaced or forgot. */
  readonly removals: readonly (Shown & { readonly urn: Urn; readonly id?: string })[];
  /** All that the program registered. */
  readonly urns: readonly Urn[];
  /** An `apply` that may register more did not run. */
  readonly postponedAnApply?: boolean;
  /** What the program declared, by the URN in the state. A resource with none of the options is left out. */
  readonly safeguards: ReadonlyMap<Urn, Safeguards>;
  /** What went wrong, with secrets masked. Absent when it succeeded. */
  readonly failure?: string;
  /** An error for each target or exclude that names no resource, or several. */
  readonly misnamed?: readonly UserError[];
  /** The mandatory policies that were broken. */
  readonly violations: readonly PolicyViolation[];
}

export interface DeploymentOptions {
  readonly kind: "update" | "refresh" | "destroy" | "import";
  readonly dryRun: boolean;
  readonly project: string;
  readonly stack: string;
  readonly organization: string;
  /** Relative paths of assets and archives start here: the folder in which the program runs. */
  readonly programDir: string;
  readonly config: DeploymentConfig;
  /** For the variables that change how providers are called. */
  readonly env?: Env;
  /** The config values of recent updates, which show what key a provider's saved credential came from. */
  readonly formerConfigs?: () => Promise<readonly DeploymentConfig["values"][]>;
  /** The engine starts the program while a promise of it is pending. */
  readonly snapshot: Snapshot | Promise<Snapshot>;
  /** Required unless `dryRun`, which never writes to it. A run that changes nothing writes nothing. */
  readonly journal?: Journal;
  readonly plugins: PluginHost;
  /** A dry run starts providers in it, and a real run takes them. */
  readonly headStart?: HeadStart;
  /** Required for an update. A destroy or refresh that has one runs it for its hooks and providers (`--run-program`). */
  readonly program?: ProgramRunner;
  /** The program is on an SDK that does not tell the engine when an `apply` is skipped. */
  readonly hidesSkippedApplies?: boolean;
  /** Awaited before the first change and before success. A rejection fails the run with its message. */
  readonly ready?: Promise<unknown>;
  readonly policies?: PolicyLauncher;
  /**
   * The outputs of another stack, for a stack reference. Rejects when there is no such stack.
   * With `isRefresh` the reference is one from the state, which the program may no longer have.
   */
  readonly stackOutputs?: (name: string, occasion: { readonly isRefresh: boolean }) => Promise<PropertyMap>;
  readonly defaultPlugins?: readonly DefaultPlugin[] | Promise<readonly DefaultPlugin[]>;

  readonly moves?: Moves;

  /** Unique names, or URNs, in which `*` matches within a part and `**` across parts. So are `excludes` and `replace`. */
  readonly targets?: readonly string[];
  readonly targetDependents?: boolean;
  readonly excludes?: readonly string[];
  readonly excludeDependents?: boolean;
  /** For `--target-replace`, pass the URN in `targets` too. */
  readonly replace?: readonly string[];
  /** A destroy leaves protected resources, and all that they need. */
  readonly excludeProtected?: boolean;
  /** Refresh before an update or destroy. */
  readonly refresh?: boolean;
  /** The most provider operations at once. */
  readonly parallel?: number;
  readonly continueOnError?: boolean;
  /** For a refresh: forget the interrupted creates that `importPendingCreates` does not name. */
  readonly clearPendingCreates?: boolean;
  /** For a refresh: the objects that interrupted creates did make. */
  readonly importPendingCreates?: readonly { readonly urn: string; readonly id: string }[];
  /** For an import. */
  readonly imports?: readonly ImportSpec[];
  /** Refuse every step that this plan does not hold. */
  readonly plan?: Plan;
  /** Runs with one seed give providers the same randomness for the names that they make up. Random by default. */
  readonly nameSeed?: string;
  /** Put a plan in the result. */
  readonly savePlan?: boolean;
  /** A person has approved this preview. Refuse to delete or replace what it did not show. */
  readonly approved?: Preview;
  /** Previews this same update from `base`. Called at most once, when a step cannot wait for the rest of the program. */
  readonly foresee?: (base: Snapshot) => Promise<Preview | undefined>;
  /** As `foresee`, with `isRehearsal`. It tells a resource that was dropped from one in an `apply` that did not run. */
  readonly rehearse?: (base: Snapshot) => Promise<Preview | undefined>;
  /** A dry run gives the program a resource's old outputs in place of unknown ones, so that its `apply` callbacks run. */
  readonly isRehearsal?: boolean;

  /** Start nothing new, and save the work in flight. */
  readonly signal?: AbortSignal;
  /** Ask providers to cancel now. Calls that are not answered shortly stay in the state as pending operations. */
  readonly killSignal?: AbortSignal;
  /** How long answers are waited for after `killSignal`. Two seconds by default. */
  readonly killWaitMs?: number;
  /** Called in order, and never after the run has settled. */
  readonly onEvent?: (event: EngineEvent) => void;
}

/** A run resolves with its result however it ends. It rejects only for a bug of ours. */
export interface DeploymentResult {
  readonly outcome: Outcome;
  /** The error diagnostics, which were also sent as events. */
  readonly errors: readonly Diagnostic[];
  readonly changes: ChangeCounts;
  /** Whether any step is a change, as `--expect-no-changes` means it. */
  readonly hasChanges: boolean;
  /** The base with the journal replayed; the base object itself when nothing was written. In a dry run, a forecast. */
  readonly snapshot: Snapshot;
  /** The stack's outputs in `snapshot`. */
  readonly outputs: PropertyMap;
  /** What an import adopted, in the order of its specs. */
  readonly imported: readonly ResourceState[];
  /** Of a dry run, as far as it came. */
  readonly preview?: Preview;
  readonly plan?: Plan;
}
