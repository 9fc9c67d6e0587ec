import type { EngineEvent } from "@purlin/engine/events";

export type { ChangeCounts, Diagnostic, EngineEvent, PolicyViolation, StepInfo, StepOp } from "@purlin/engine/events";

export type EventOf<Type extends EngineEvent["type"]> = Extract<EngineEvent, { type: Type }>;

/** The run whose events are shown. */
export interface RunInfo {
  readonly kind: "update" | "refresh" | "destroy" | "import";
  readonly dryRun: boolean;
  readonly stack: string;
  readonly project?: string;
  /** With secrets masked. */
  readonly config?: Readonly<Record<string, string>>;
}

/** Each is the flag of the same name. */
export interface DisplayOptions {
  readonly diff?: boolean;
  readonly debug?: boolean;
  readonly urns?: boolean;
  readonly showConfig?: boolean;
  readonly showFullOutput?: boolean;
  readonly showPolicyRemediations?: boolean;
  readonly showReads?: boolean;
  readonly showReplacementSteps?: boolean;
  readonly showSames?: boolean;
  readonly showSecrets?: boolean;
  readonly suppressOutputs?: boolean;
}
