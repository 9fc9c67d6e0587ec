// What the team server's console shows, made from stored events and states. Text is masked, but not escaped.
export type { RunInfo } from "../model.js";
export { MASK } from "../masking.js";
export { printableLine, printableText } from "../printable.js";
export { formatDuration, plural } from "../wording.js";
export type { Piece } from "./pieces.js";
export { shownProperties, type ShownProperty } from "./properties.js";
export { SavedResources, type ResourceGraph, type ResourceTreeRow } from "./saved-resources.js";
export { countsOf, showStoredRun, type ShownRun, type StoredRun } from "./stored-run.js";
