import type { Urn } from "@purlin/protocol/urn";
import type { PropertyMap } from "@purlin/protocol/values";
import type { ResourceState } from "@purlin/state/snapshot";

/**
 * Pulumi's names for steps. A replacement is three steps: `create-replacement`, `replace` and `delete-replaced`,
 * or the reverse when the delete comes first.
 */
export const STEP_OPS = [
  "same",
  "create",
  "update",
  "delete",
  "replace",
  "create-replacement",
  "delete-replaced",
  "read",
  "read-replacement",
  "refresh",
  "discard",
  "discard-replaced",
  "remove-pending-replace",
  "import",
  "import-replacement",
] as const;
export type StepOp = (typeof STEP_OPS)[number];

export type DiffKind = "add" | "add-replace" | "delete" | "delete-replace" | "update" | "update-replace";

export interface PropertyDiff {
  readonly kind: DiffKind;
  /** The old side is the old inputs. Otherwise it is the old outputs. */
  readonly inputDiff: boolean;
}

/** By property path, such as `rules[0].port`. */
export type DetailedDiff = Readonly<Record<string, PropertyDiff>>;

/** The provider plans every output, as Terraform's do, and the paths of its diff lead into the old and new outputs. */
export interface ExactPlan {
  /** Patterns, such as `rules[*].ports`, for the lists whose order means nothing. */
  readonly sets: readonly string[];
}

export type ReplaceReason =
  /** The provider cannot change these properties in place. */
  | { readonly kind: "properties"; readonly paths: readonly string[] }
  | { readonly kind: "replace-on-changes"; readonly paths: readonly string[] }
  /** These properties come from a resource that is deleted before it is replaced. */
  | { readonly kind: "dependency"; readonly urn: Urn; readonly paths: readonly string[] }
  /** The resource named by `replaceWith` or `deletedWith` is replaced. */
  | { readonly kind: "replaced-with"; readonly urn: Urn }
  | { readonly kind: "provider"; readonly urn: Urn }
  /** By `--replace`. */
  | { readonly kind: "requested" }
  | { readonly kind: "tainted" }
  | { readonly kind: "trigger" }
  /** An earlier update deleted it and did not get to make it again. */
  | { readonly kind: "unfinished" }
  /** It takes the place of another object, by `import` or `get`, or was only read until now. */
  | { readonly kind: "ownership" };

export interface StepInfo {
  /** The same in the `step-start` of a step and in the event that ends it. */
  readonly id: number;
  readonly op: StepOp;
  readonly urn: Urn;
  readonly type: string;
  /** A provider reference. */
  readonly provider?: string;
  readonly old?: ResourceState;
  /** Its outputs are filled in by `step-done`. Absent for a delete, and for a refresh that found nothing. */
  readonly new?: ResourceState;
  /** False for the halves of a replacement, which its `replace` step stands for. */
  readonly logical: boolean;
  /** A step of a default provider. Pulumi neither shows nor counts these. */
  readonly internal: boolean;
  /** The top-level properties that changed. */
  readonly diffs?: readonly string[];
  /** Absent when the provider gives none: compare `old.inputs` with `new.inputs`. */
  readonly detailedDiff?: DetailedDiff;
  readonly exactPlan?: ExactPlan;
  /** The top-level properties that force the replacement. */
  readonly replaceKeys?: readonly string[];
  /** On each step of a replacement. */
  readonly reasons?: readonly ReplaceReason[];
  readonly deleteBeforeReplace?: boolean;
  /** What a finished refresh found. */
  readonly refreshResult?: "same" | "update" | "delete";
  /** A preview's delete of a resource that an `apply` callback, which could not run, may still declare. */
  readonly uncertain?: boolean;
  /** A `same` only because the targets leave the resource out. */
  readonly untargeted?: boolean;
}

export type Severity = "debug" | "info" | "warning" | "error";

export interface Diagnostic {
  readonly severity: Severity;
  /** With secret text masked. */
  readonly message: string;
  readonly urn?: Urn;
  /** Set for the engine's own messages, such as `engine/protected`. */
  readonly code?: string;
  /** A status line, which the next one replaces. */
  readonly ephemeral?: boolean;
  /** Messages with the same non-zero ID are pieces of one text. */
  readonly streamId?: number;
}

export type EnforcementLevel = "advisory" | "mandatory" | "remediate" | "disabled";

export interface PolicyName {
  readonly policyName: string;
  readonly packName: string;
  readonly packVersion?: string;
}

export interface PolicyViolation extends PolicyName {
  /** Absent for a violation by the stack as a whole. */
  readonly urn?: Urn;
  readonly message: string;
  readonly description?: string;
  /** Anything but `advisory` and `disabled` stops the resource. */
  readonly enforcementLevel: EnforcementLevel;
  readonly severity?: string;
}

/** Logical steps by op, counted as Pulumi does. A refresh counts as what it found. */
export type ChangeCounts = Readonly<Partial<Record<StepOp, number>>>;

export type Outcome = "succeeded" | "failed" | "cancelled";

/** Property values in events keep their `Secret` marks. Whoever shows them masks them. */
export type EngineEvent =
  | { readonly type: "step-start"; readonly step: StepInfo }
  | { readonly type: "step-done"; readonly step: StepInfo }
  /** The reason is in an error diagnostic with the same URN, just before. */
  | { readonly type: "step-failed"; readonly step: StepInfo; readonly partial: boolean }
  /** The run stopped after the step's start and before its work, as while its provider was starting. */
  | { readonly type: "step-skipped"; readonly step: StepInfo }
  /** A component or the stack registered its outputs. `step` is its earlier step, with them in `new.outputs`. */
  | { readonly type: "outputs"; readonly step: StepInfo }
  | ({ readonly type: "diagnostic" } & Diagnostic)
  /** Whole lines that the program or a plugin printed, each with its newline, and with secret text masked. */
  | { readonly type: "output"; readonly source: string; readonly stream: "stdout" | "stderr"; readonly text: string }
  | ({ readonly type: "policy-violation" } & PolicyViolation)
  | ({
      readonly type: "policy-remediation";
      readonly urn: Urn;
      readonly before: PropertyMap;
      readonly after: PropertyMap;
    } & PolicyName)
  /** Nothing new starts from here on. */
  | { readonly type: "cancelling" }
  /** Always the last event. */
  | {
      readonly type: "summary";
      readonly outcome: Outcome;
      readonly changes: ChangeCounts;
      readonly durationMs: number;
    };
