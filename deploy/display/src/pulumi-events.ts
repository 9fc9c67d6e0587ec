// The JSON shapes of Pulumi's engine events, which its Automation API and other tools read.

export type OpType =
  | "same"
  | "create"
  | "update"
  | "delete"
  | "replace"
  | "create-replacement"
  | "delete-replaced"
  | "read"
  | "read-replacement"
  | "refresh"
  | "discard"
  | "discard-replaced"
  | "remove-pending-replace"
  | "import"
  | "import-replacement";

export type OpMap = { [Op in OpType]?: number };

/** Any JSON, typed loosely as in Pulumi so that code written for it compiles. */
// oxlint-disable-next-line typescript/no-explicit-any
export type JsonObject = Record<string, any>;

export type CancelEvent = Record<string, never>;

export interface StdoutEngineEvent {
  message: string;
  color: string;
}

export interface DiagnosticEvent {
  urn?: string;
  prefix?: string;
  message: string;
  color: string;
  severity: "debug" | "info" | "info#err" | "warning" | "error";
  streamID?: number;
  ephemeral?: boolean;
}

export interface PolicyEventBase {
  resourceUrn?: string;
  color: string;
  policyName: string;
  policyPackName: string;
  policyPackVersion: string;
  policyPackVersionTag: string;
}

export interface PolicyEvent extends PolicyEventBase {
  message: string;
  enforcementLevel: string;
  severity?: string;
}

export interface PolicyRemediationEvent extends PolicyEventBase {
  before: JsonObject;
  after: JsonObject;
}

export interface PreludeEvent {
  config: Record<string, string>;
}

export interface SummaryEvent {
  maybeCorrupt: boolean;
  durationSeconds: number;
  resourceChanges: OpMap;
  /** The capital is Pulumi's. */
  PolicyPacks: Record<string, string>;
  isPreview: boolean;
  result: "succeeded" | "failed" | "canceled";
}

export enum DiffKind {
  add = "add",
  addReplace = "add-replace",
  delete = "delete",
  deleteReplace = "delete-replace",
  update = "update",
  updateReplace = "update-replace",
}

export interface PropertyDiff {
  diffKind: DiffKind;
  inputDiff: boolean;
}

export interface StepEventStateMetadata {
  type: string;
  urn: string;
  custom?: boolean;
  delete?: boolean;
  id: string;
  parent: string;
  protect?: boolean;
  taint?: boolean;
  external?: boolean;
  retainOnDelete?: boolean;
  inputs: JsonObject;
  outputs: JsonObject;
  provider: string;
  initErrors?: string[];
}

export interface StepEventMetadata {
  op: OpType;
  urn: string;
  type: string;
  old?: StepEventStateMetadata;
  new?: StepEventStateMetadata;
  /** The properties that force a replacement. */
  keys?: string[];
  diffs?: string[];
  detailedDiff?: Record<string, PropertyDiff>;
  logical?: boolean;
  provider: string;
}

export interface ResourcePreEvent {
  metadata: StepEventMetadata;
  planning?: boolean;
}

export type ResOutputsEvent = ResourcePreEvent;

export interface ResOpFailedEvent {
  metadata: StepEventMetadata;
  /** 0 when nothing was changed, 1 after a partial failure. */
  status: number;
  steps: number;
  /** Purlin never sets it. */
  awaited?: boolean;
}

/** Purlin never sends it. It is declared so that handlers written for Pulumi compile. */
export interface StartDebuggingEvent {
  config: JsonObject;
}

/** Exactly one of the optional fields is set. */
export interface EngineEvent {
  sequence: number;
  /** Seconds since 1970. */
  timestamp: number;
  /** The last event of every run, cancelled or not. */
  cancelEvent?: CancelEvent;
  stdoutEvent?: StdoutEngineEvent;
  diagnosticEvent?: DiagnosticEvent;
  preludeEvent?: PreludeEvent;
  summaryEvent?: SummaryEvent;
  resourcePreEvent?: ResourcePreEvent;
  resOutputsEvent?: ResOutputsEvent;
  resOpFailedEvent?: ResOpFailedEvent;
  policyEvent?: PolicyEvent;
  policyRemediationEvent?: PolicyRemediationEvent;
  startDebuggingEvent?: StartDebuggingEvent;
}
