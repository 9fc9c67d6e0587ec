export type { EntryKey, Journal, OperationKey, StateChange } from "./changes.js";
export { ToldExtensions } from "./extensions.js";
export { checkIntegrity, listIntegrityProblems } from "./integrity.js";
export type { IntegrityProblem } from "./integrity.js";
export { EMPTY_SNAPSHOT } from "./model.js";
export type {
  CustomTimeouts,
  Extension,
  HookBindings,
  HookPoint,
  OperationType,
  PendingOperation,
  ResourceState,
  Snapshot,
} from "./model.js";
export { sortResources } from "./order.js";
export { referenceTo, isProvider, referencesOf, rewriteReferences } from "./references.js";
export type { Reference, ReferenceKind } from "./references.js";
export { repair } from "./repair.js";
export type { DroppedReference, Repair } from "./repair.js";
export { replay, Replayer } from "./replay.js";
export { STACK_REFERENCE_TYPE, stackReferencesIn, type StackReference } from "./stack-references.js";
