// `--all`: the stacks of one name in every project below a folder, as one graph.
export { renderStackGraph, stackNodes } from "./graph.js";
export { Group, type Member } from "./group.js";
export type { GroupOptions, GroupResult, PassDisplay, SharedOptions, StackRun } from "./model.js";
export { changeGroup, previewGroup } from "./run.js";
export { GroupText } from "./text.js";
