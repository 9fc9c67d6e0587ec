// A run, as the engine's events add up to it.
export type { DisplayOptions, EngineEvent, RunInfo } from "./model.js";
export { namedPaths } from "./named-paths.js";
export { Progress } from "./progress.js";
export { treeRows, type TreeRow } from "./resource-tree.js";
export { RunRecord, isShown, movedFrom, parentOf, type ResourceChange } from "./run-record.js";
export { runSummary } from "./run-summary.js";

// Text for people. Pages and Markdown are in ./reports.
export { changeDiff, deletedId } from "./change-diff.js";
export type { DiffLine } from "./diff-lines.js";
export { MASK } from "./masking.js";
export { closingLines, detailLines, diagnosticLines, openingLines, stepLine, type TextOptions } from "./sections.js";
export { overviewLines, statusCounts, type Overview, type StackOverview, type StackStatus } from "./stack-overview.js";
export { TextRenderer } from "./text-renderer.js";
export { shownKeys, shownTopLevelKeys } from "./value-text.js";
export { OP_WORDS, changeColour, changeNote, changeStatus, formatDuration, plural, runTitle } from "./wording.js";

// JSON for tools, in Pulumi's shapes.
export { openEventLog } from "./event-log.js";
export { PreviewDigest } from "./preview-digest.js";
export { DiffKind } from "./pulumi-events.js";
export type {
  CancelEvent,
  DiagnosticEvent,
  EngineEvent as PulumiEvent,
  OpMap,
  OpType,
  PolicyEvent,
  PreludeEvent,
  PropertyDiff,
  ResOpFailedEvent,
  ResOutputsEvent,
  ResourcePreEvent,
  StartDebuggingEvent,
  StdoutEngineEvent,
  StepEventMetadata,
  StepEventStateMetadata,
  SummaryEvent,
} from "./pulumi-events.js";
export { PulumiEventConverter } from "./to-pulumi-events.js";

// Terminals.
export { printableLine, printableText } from "./printable.js";
export { createStyle, type Style } from "./style.js";
export { cutToWidth, displayWidth, padToWidth } from "./width.js";
