import type { DeploymentOptions, DeploymentResult } from "@purlin/engine";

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
  | "approved"
  | "foresee"
  | "rehearse"
  | "isRehearsal"
  | "signal"
  | "killSignal"
  | "onEvent"
>;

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

export type OperationResult = DeploymentResult;
