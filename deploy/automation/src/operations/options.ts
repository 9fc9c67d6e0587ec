import type { DeploymentOptions, DeploymentResult } from "@purlin/engine";
import type { LanguageHost } from "@purlin/langhost";
import type { PropertyMap } from "@purlin/protocol/values";
import type { ChooseMove } from "../moves/search.js";
import type { SettledMoves } from "../moves/settle.js";
import type { StackSession } from "../workspace/index.js";

export type { ImportSpec, Plan } from "@purlin/engine";

type EngineOptions = Pick<
  DeploymentOptions,
  | "kind"
  | "dryRun"
  | "targets"
  | "targetDependents"
  | "excludes"
  | "excludeDependents"
  | "replace"
  | "excludeProtected"
  | "parallel"
  | "continueOnError"
  | "clearPendingCreates"
  | "importPendingCreates"
  | "imports"
  | "nameSeed"
  | "approved"
  | "foresee"
  | "rehearse"
  | "isRehearsal"
  | "moves"
  | "headStart"
  | "signal"
  | "killSignal"
  | "onEvent"
>;

/** A process for the project's program that has booted, and has run none of the user's code. */
export interface PreparedProgram {
  /** Gives it only once. */
  take(): Promise<LanguageHost> | undefined;
  /** Ends it, unless it has been taken. */
  discard(): Promise<void>;
}

/** Paths are relative to the workspace's folder. */
export interface OperationOptions extends EngineOptions {
  /** Refresh before an update or destroy. By default, what `options.refresh` of the project says. */
  readonly refresh?: boolean;
  /** A destroy or refresh, also the one before an update, runs the program too, for its hooks and providers. */
  readonly runProgram?: boolean;
  /** A dry run starts from this in place of the saved state: what a dry run before it would have saved. */
  readonly forecast?: DeploymentResult["snapshot"];
  /** The real run follows this dry run, so what that needs is got ready meanwhile. */
  readonly precedesChanges?: boolean;
  /** In place of the project's program: a function, or the address of a language host that is running. */
  readonly program?: (() => unknown) | { readonly address: string };
  /** An update takes a delete and a create that are surely one resource for a move. False says that there are none. */
  readonly acceptMoves?: boolean;
  /** Asks a person about a match that is not sure. Without it, such a match stops the update. */
  readonly chooseMove?: ChooseMove;
  /** From the result of the preview before this run. */
  readonly settledMoves?: SettledMoves;
  /** A destroy goes ahead although other stacks read this one. */
  readonly ignoreReaders?: boolean;
  /** The full names of readers that will have been destroyed by then. */
  readonly goneReaders?: readonly string[];
  /** Awaited before the program's reference to a stack is read. It may give outputs in place of the saved ones. */
  readonly awaitStack?: (fullName: string) => Promise<PropertyMap | undefined>;
  /** Used for the first run of the project's program. */
  readonly prepared?: PreparedProgram;
  /** Kept in the history. */
  readonly message?: string;
  /** Added to the history entry's environment, such as `exec.kind`. */
  readonly metadata?: Readonly<Record<string, string>>;
  readonly lockTimeoutMs?: number;
  /** A file that `savePlan` wrote. Steps that it does not hold are refused. */
  readonly plan?: string;
  /** Where a dry run that succeeds writes its plan. */
  readonly savePlan?: string;
  /** Folders with a `PulumiPolicy.yaml`, besides those that the project requires. */
  readonly policyPacks?: readonly string[];
  /** A JSON file for each of `policyPacks`, or none at all. */
  readonly policyPackConfigs?: readonly string[];
  /** Called before `onStart`, if the run has a page in a service's console. */
  readonly onLink?: (url: string) => void;
  /** Called once, before the first event, with the stack's config as text. Secrets read `[secret]`. */
  readonly onStart?: (config: Readonly<Record<string, string>>) => void;
}

export interface OperationResult extends DeploymentResult {
  /** Of a dry run, for the real run after it. */
  readonly nameSeed?: string;
  readonly settledMoves?: SettledMoves;
}

export type Operation = (session: StackSession, options: OperationOptions) => Promise<OperationResult>;
