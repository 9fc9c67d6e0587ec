import type { EngineEvent, Overview, RunInfo, RunRecord, StackOverview } from "@purlin/display";
import type { UserError } from "@purlin/support";
import type { Doubt } from "../moves/search.js";
import type { OperationOptions, OperationResult } from "../operations/options.js";
import type { Member } from "./group.js";

/** How one stack fared. */
export interface StackRun extends StackOverview {
  readonly member: Member;
  /** Absent unless the engine ran. */
  readonly result?: OperationResult;
  /** What kept it from starting, or from saving. Other errors were sent as events. */
  readonly error?: UserError;
  /** It was previewed on outputs of stacks that are yet to change. */
  readonly isProvisional?: boolean;
}

/** A preview or a real run of all the stacks, each after those that it reads. */
export interface GroupResult extends Overview {
  readonly stacks: readonly StackRun[];
}

export interface PassDisplay {
  /** Gives the listener for one stack's events, which adds them to the record. */
  start(member: Member, record: RunRecord): (event: EngineEvent) => void;
  /** Called once for each stack, also if it did not start. */
  finish(stack: StackRun): void;
  close(result: GroupResult): void | Promise<void>;
}

/** What applies to each stack alike. Paths are absolute. */
export type SharedOptions = Pick<
  OperationOptions,
  | "kind"
  | "parallel"
  | "continueOnError"
  | "refresh"
  | "runProgram"
  | "excludeProtected"
  | "clearPendingCreates"
  | "ignoreReaders"
  | "acceptMoves"
  | "message"
  | "metadata"
  | "lockTimeoutMs"
  | "policyPacks"
  | "policyPackConfigs"
  | "signal"
  | "killSignal"
>;

export interface GroupOptions {
  readonly each: SharedOptions;
  /** The most stacks at work at once. */
  readonly parallelStacks?: number;
  /** `count` is the number of stacks that the pass will finish. `isLast` is false for the preview before an update. */
  readonly show?: (run: RunInfo, pass: { readonly count: number; readonly isLast: boolean }) => PassDisplay;
  readonly chooseMove?: (member: Member, doubt: Doubt) => ReturnType<NonNullable<OperationOptions["chooseMove"]>>;
}

export interface ChangeOptions extends GroupOptions {
  /** An update is still previewed, unseen, since that finds the order. Its failures there stop nothing. */
  readonly skipPreview?: boolean;
  /** Asks a person, and rejects if they decline. `isFirst` is false once something has been changed. */
  readonly approve?: (preview: GroupResult, isFirst: boolean) => Promise<void>;
}
